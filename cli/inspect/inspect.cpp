#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>
#include <memory>
#include <set>

#include "command/subcommand.h"
#include "command/terminal.h"
#include "inspect/inspect_report.h"
#include "reader/errors.h"
#include "reader/host.h"
#include "reader/reader.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

struct Options {
  bool json = false;
  bool all = false;
  std::vector<std::string> machines;
  std::vector<std::string> files;
  std::vector<std::string> gpus;
  std::vector<std::string> allowed;
  std::string driver;
};

// One FILE of the command line, with the libraries that it loads.
struct Subject {
  std::string path;
  Listing listing;
  Loaded loaded;
};

class Reading {
 public:
  explicit Reading(const Options& options) : allowed_(options.allowed) {}

  Subject read(const std::string& path) {
    Subject subject{path, list_path(fs::u8path(path), progress_, allowed_), {}};
    try {
      if (subject.listing.errors.empty() && is_file(fs::u8path(path))) { add_libraries(subject); }
    } catch (const ReadError& error) { subject.listing.errors.push_back(path + ": " + error.what()); }
    return subject;
  }

 private:
  void add_libraries(Subject& subject) {
    Listing& listing = subject.listing;
    subject.loaded = libraries_of(fs::u8path(subject.path));
    std::vector<Library>& libraries = subject.loaded.libraries;
    for (const Library& library : libraries) {
      if (library.path.empty() || library.is_stub) { continue; }
      const auto [known, is_new] = libraries_.try_emplace(library.path);
      if (is_new) { known->second = list_path(library.path, progress_, allowed_); }
      for (const Binary& binary : known->second.binaries) {
        listing.binaries.emplace_back(binary).loaded_by = library.needed_by.u8string();
      }
      const std::vector<std::string>& errors = known->second.errors;
      listing.errors.insert(listing.errors.end(), errors.begin(), errors.end());
    }
    const auto is_allowed = [&](const Library& library) { return allowed_.covers_file(library.name); };
    libraries.erase(std::remove_if(libraries.begin(), libraries.end(), is_allowed), libraries.end());
  }

  Allowed allowed_;
  StatusLine status_;
  Progress progress_ = [this](const std::string& name) { status_.show("Reading", name); };
  // Programs share most of their libraries.
  std::map<fs::path, Listing> libraries_;
};

std::vector<Subject> read_all(const Options& options) {
  Reading reading(options);
  std::vector<Subject> subjects;
  subjects.reserve(options.files.size());
  for (const std::string& path : options.files) { subjects.push_back(reading.read(path)); }
  return subjects;
}

std::string why_nothing_to_judge(const Listing& listing) {
  if (!listing.recognised) { return "not a program, library, object, archive, fatbin, cubin or PTX file"; }
  return std::string(listing.binaries.empty() ? "no GPU code" : "no kernels in its GPU code") +
         " (code in libraries that it opens later, or made at run time, does not show here)";
}

// Whether the report says something of the file, even if there is no GPU to judge for.
bool has_substance(const FileReport& report, const Subject& subject) {
  const auto has_code = [](const BinaryReport& binary) {
    const std::vector<ModuleGroup>& groups = binary.binary->groups;
    return std::any_of(groups.begin(), groups.end(),
                       [](const ModuleGroup& group) { return group.content != Content::nothing; });
  };
  const auto is_amiss = [](const LibraryReport& library) { return library.verdict && is_problem(*library.verdict); };
  return !report.verdicts.empty() || subject.listing.has_allowed_error ||
         std::any_of(report.binaries.begin(), report.binaries.end(), has_code) ||
         std::any_of(report.libraries.begin(), report.libraries.end(), is_amiss);
}

FileReport report_on(const Subject& subject, std::size_t whole, const Question& question, const Json& reply) {
  FileReport report;
  report.path = subject.path;
  report.errors = subject.listing.errors;
  for (const Binary& binary : subject.listing.binaries) {
    report.binaries.push_back({&binary, {}});
    report.is_collection |= binary.loaded_by.empty() && binary.name != subject.path;
  }
  for (std::size_t i = 0; i < subject.loaded.libraries.size(); ++i) {
    const Json& answer = reply.at("libraries").at(question.library_rows(whole)[i]);
    report.libraries.push_back({&subject.loaded.libraries[i], verdict_named(answer.at("verdict")), answer.at("reason"),
                                answer.at("driver_needed")});
  }
  std::vector<std::optional<Verdict>> verdicts;
  for (const Json& answer : reply.at("gpus")) {
    const WholeVerdict verdict = question.verdict_on(whole, answer);
    verdicts.push_back(verdict.verdict);
    for (std::size_t i = 0; i < verdict.binaries.size(); ++i) {
      if (const auto& binary = verdict.binaries[i]) { report.binaries[i].verdicts.push_back(*binary); }
    }
  }
  // What could not be read might change the verdict, so the file as a whole then gets none. One
  // with no kernels has a verdict only under a driver that is too old for its runtime.
  if (report.errors.empty() &&
      std::any_of(verdicts.begin(), verdicts.end(), [](const auto& verdict) { return verdict.has_value(); })) {
    for (const std::optional<Verdict>& verdict : verdicts) {
      report.verdicts.push_back(verdict.value_or(Verdict::native));
    }
  }
  if (report.errors.empty() && !has_substance(report, subject)) {
    report.errors.push_back(subject.path + ": " + why_nothing_to_judge(subject.listing));
  }
  return report;
}

ExitStatus status_of(const InspectReport& report) {
  std::set<Verdict> verdicts;
  for (const FileReport& file : report.files) {
    if (!file.errors.empty()) { return kBadInput; }
    verdicts.insert(file.verdicts.begin(), file.verdicts.end());
    for (const LibraryReport& library : file.libraries) { verdicts.insert(library.verdict.value_or(Verdict::native)); }
  }
  if (verdicts.count(Verdict::fails) > 0) { return kFailure; }
  const bool has_problem = std::any_of(verdicts.begin(), verdicts.end(), is_problem);
  return has_problem || report.gpus.empty() ? kUndecided : kSuccess;
}

ExitStatus run_inspect(const Options& options) {
  const std::vector<Subject> subjects = read_all(options);
  Question question;
  for (const Subject& subject : subjects) { question.add(subject.listing.binaries, subject.loaded); }
  const Json reply = ask_modules("Inspect", question.with_tables({{"gpus", join(options.gpus, ";")},
                                                                  {"driver", options.driver},
                                                                  {"machines", join(options.machines, ";")}}));

  InspectReport report{{}, reply.at("note"), reply.at("rebuild_with"), reply.at("toolkits"), reply.at("oldest_driver"),
                       {}};
  for (const Json& answer : reply.at("gpus")) { report.gpus.push_back(gpu_in(answer)); }
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    advise(report.files.emplace_back(report_on(subjects[i], i, question, reply)), report);
  }

  options.json ? print_json(report) : print_text(report, options.all);
  std::cout.flush();
  bool has_code = false;
  for (const FileReport& file : report.files) {
    has_code |= !file.binaries.empty();
    for (const std::string& error : file.errors) { print_diagnostic(Severity::error, printable(error)); }
  }
  if (!report.note.empty() && has_code) { print_diagnostic(Severity::note, report.note); }
  return status_of(report);
}

}  // namespace

bool BinaryReport::is_allowed() const {
  return verdicts.empty() && std::any_of(binary->groups.begin(), binary->groups.end(),
                                         [](const ModuleGroup& group) { return group.is_allowed; });
}

bool BinaryReport::has_problem() const {
  return std::any_of(verdicts.begin(), verdicts.end(),
                     [](const BinaryVerdict& verdict) { return is_problem(verdict.verdict); });
}

Subcommand inspect_subcommand() {
  const auto options = std::make_shared<Options>();
  return {"inspect",
          "List the GPU code in binaries, and say whether it runs on a GPU",
          "Examples:\n"
          "  cuda-arch-auto inspect ./app\n"
          "  cuda-arch-auto inspect torch-*.whl --gpu \"RTX 5090\" --driver 12.8\n"
          "  cuda-arch-auto inspect dist --gpu \"T4, A100, H100\" --allow '*_test*'\n"
          "Needs no toolkit, and never runs or loads the files.\n"
          "Exit status: 0 runs, 1 does not run, 2 unread input or no GPU code, 3 in part or uncertain.",
          {json_option(options->json),
           {"FILE", &options->files, "",
            "Programs, libraries, objects, fatbin, cubin or PTX files, packages, directories", true},
           {"--gpu", &options->gpus, "GPU", "Judge for this GPU (8.6, sm_86, H100, Ampere), not the local ones"},
           {"--driver", &options->driver, "X.Y", "The CUDA version that the driver supports"},
           machine_option(options->machines),
           {"--allow", &options->allowed, "PATTERN",
            "Do not count the files, folders, objects or kernels that match; * stands for any text"},
           {"--all", &options->all, "", "List every binary, not only those with a problem"}},
          [options] { return run_inspect(*options); }};
}

}  // namespace cuda_arch_auto
