#include <algorithm>
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "command/query.h"
#include "command/subcommand.h"
#include "command/terminal.h"
#include "doctor/python_report.h"

namespace cuda_arch_auto {
namespace {

struct Options {
  bool json = false;
  std::vector<std::string> machines;
};

using Row = std::vector<std::string>;

std::string text(const Json& object, const char* key) { return object.at(key); }

void print_section(const std::string& heading, const std::vector<Row>& rows) {
  std::cout << styled(Style::heading, heading) << '\n';
  print_table(rows.empty() ? std::vector<Row>{{"none found"}} : rows, "  ");
  std::cout << '\n';
}

std::vector<Row> driver_rows(const Json& driver) {
  const std::string cuda = text(driver, "cuda");
  const std::string status = text(driver, "status");
  if (status == "files") { return {{"not asked: the GPUs are those of the machine files"}}; }
  if (status == "absent") { return {}; }
  const bool works = status == "ok" || status == "empty";
  const std::string state = cuda.empty() ? "of unknown version" : "supports CUDA " + cuda;
  return {{works ? state : "does not work", text(driver, "library")}};
}

std::vector<Row> gpu_rows(const Json& report) {
  const bool has_own_drivers = report.at("driver").at("status") == "files";
  std::vector<Row> rows;
  for (const Json& gpu : report.at("gpus")) {
    rows.push_back({gpu.at("count").dump() + " x " + text(gpu, "label")});
    if (has_own_drivers && !text(gpu, "driver_cuda").empty()) {
      rows.back().push_back("CUDA " + text(gpu, "driver_cuda") + " driver");
    }
  }
  return rows;
}

std::string name_of(const Json& toolkit) {
  const std::string version = text(toolkit, "version");
  return version.empty() ? "unknown" : "CUDA " + version;
}

std::vector<Row> toolkit_rows(const Json& toolkits) {
  std::vector<Row> rows;
  for (const Json& toolkit : toolkits) {
    const bool is_usable = text(toolkit, "problem").empty();
    rows.push_back({name_of(toolkit), text(toolkit, is_usable ? "root" : "nvcc"),
                    text(toolkit, "found") + (is_usable ? "" : "; cannot be used")});
  }
  return rows;
}

std::vector<Row> compiler_rows(const Json& compilers) {
  std::vector<Row> rows;
  for (const Json& compiler : compilers) { rows.push_back({text(compiler, "version"), text(compiler, "path")}); }
  return rows;
}

// A row for each toolkit and a column for each GPU, then the reasons for what is not SASS.
void print_who_serves(const Json& report) {
  std::vector<Row> rows{{""}};
  for (const Json& gpu : report.at("gpus")) { rows.front().push_back(text(gpu, "label")); }
  std::vector<Row> reasons;
  for (const Json& toolkit : report.at("toolkits")) {
    rows.push_back({name_of(toolkit)});
    for (const Json& serves : toolkit.at("serves")) {
      const std::string how = text(serves, "how");
      rows.back().push_back(how == "sass" ? "SASS" : how == "ptx" ? "PTX" : how);
      const Row reason{text(serves, "why")};
      if (how != "sass" && text(toolkit, "problem").empty() &&
          std::find(reasons.begin(), reasons.end(), reason) == reasons.end()) {
        reasons.push_back(reason);
      }
    }
  }
  print_section("Which toolkit serves which GPU", rows);
  if (!reasons.empty()) {
    print_table(reasons, "  ");
    std::cout << '\n';
  }
}

std::vector<Row> decision_rows(const Json& decision) {
  const Json& toolkit = decision.at("toolkit");
  const Json& host = decision.at("host_compiler");
  const std::string probe = text(decision.at("probe"), "detail");
  return {
      {"Toolkit", name_of(toolkit) + " at " + text(toolkit, "root") + " (" + text(toolkit, "why") + ")"},
      {"Host compiler", text(host, "path") + " (" + text(host, "why") + ")"},
      {"Architectures", join(decision.at("architectures"), ";") + " (" + text(decision, "why") + ")"},
      {"Probe", probe.empty() ? "not run: there is no local GPU that the list is for" : probe},
  };
}

// A row for each package and a column for each GPU.
void print_python(const Json& report) {
  const std::map<std::string, std::string> words{{"native", "SASS"},         {"jit", "PTX"},  {"partial", "in part"},
                                                 {"uncertain", "uncertain"}, {"fails", "no"}, {"", "no kernels"}};
  const Json& python = report.at("python");
  std::vector<Row> rows{{"", ""}};
  for (const Json& gpu : report.at("gpus")) { rows.front().push_back(text(gpu, "label")); }
  rows.resize(report.at("gpus").empty() || python.at("packages").empty() ? 0 : 1);
  for (const Json& package : python.at("packages")) {
    rows.push_back({text(package, "name"), text(package, "version")});
    for (const Json& verdict : package.at("verdicts")) { rows.back().push_back(words.at(verdict)); }
  }
  print_section("Python packages with GPU code, in " + text(python, "prefix"), rows);
}

void print_problems(const Json& report) {
  constexpr std::pair<const char*, Severity> kKinds[] = {
      {"errors", Severity::error}, {"warnings", Severity::warning}, {"notes", Severity::note}};
  bool is_clean = true;
  for (const auto& [key, severity] : kKinds) {
    for (const std::string message : report.at(key)) {
      std::cout << label(severity) << ' ' << printable_lines(message, "  ") << '\n';
      is_clean = false;
    }
  }
  if (is_clean) { std::cout << styled(Style::good, "No problems found.") << '\n'; }
}

void print_report(const Json& report) {
  print_section("Driver", driver_rows(report.at("driver")));
  print_section("GPUs", gpu_rows(report));
  print_section("Toolkits", toolkit_rows(report.at("toolkits")));
  print_section("Host compilers", compiler_rows(report.at("host_compilers")));
  if (!report.at("gpus").empty() && !report.at("toolkits").empty()) { print_who_serves(report); }
  if (!report.at("decision").is_null()) {
    print_section("A configure would use", decision_rows(report.at("decision")));
  }
  if (!report.at("python").at("folders").empty()) { print_python(report); }
  print_problems(report);
}

Json examine(const Options& options) {
  StatusLine status;
  const PythonReport python([&status](const std::string& name) { status.show("Reading", name); });
  status.show("Asking the driver and trying the compilers");
  Json reply = ask_modules("Doctor", python.question().with_tables({{"machines", join(options.machines, ";")}}));
  Json& report = reply.at("report");
  if (Json& decision = report.at("decision"); !decision.is_null()) {
    // In format 1, this is the name of what the report of a configure calls `detail`.
    decision["probe"]["text"] = decision["probe"]["detail"];
  }
  python.add_to(report, reply.at("answers"));
  return report;
}

ExitStatus run_doctor(const Options& options) {
  const Json report = examine(options);
  if (options.json) {
    std::cout << to_text(report) << '\n';
  } else {
    print_report(report);
  }
  return report.at("errors").empty() ? kSuccess : kFailure;
}

}  // namespace

Subcommand doctor_subcommand() {
  const auto options = std::make_shared<Options>();
  return {"doctor",
          "Show the GPUs, driver, toolkits, compilers and Python packages, and what to fix",
          "The CUDA_ARCH_AUTO_* environment variables apply as they do to a configure.\n"
          "The packages of the active Python environment are read, never imported.\n"
          "Exit status: 0 all is well, 1 a configure would fail, the driver is broken or a package "
          "cannot run, 2 bad input.",
          {json_option(options->json), machine_option(options->machines)},
          [options] { return run_doctor(*options); }};
}

}  // namespace cuda_arch_auto
