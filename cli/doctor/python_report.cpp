#include "doctor/python_report.h"

#include <algorithm>
#include <cstdint>
#include <set>

#include "command/terminal.h"
#include "inspect/inspect_report.h"

namespace cuda_arch_auto {
namespace {

// "7.5, 8.0"
std::string capabilities_in(const Package& package) {
  std::set<unsigned> numbers;
  for (const Binary& binary : package.binaries) {
    for (const ModuleGroup& group : binary.groups) {
      for (const auto& [image, count] : group.code) {
        if (group.content != Content::nothing && image.kind != Kind::other) { numbers.insert(image.architecture); }
      }
    }
  }
  std::vector<std::string> words;
  words.reserve(numbers.size());
  for (const unsigned number : numbers) {
    words.push_back(std::to_string(number / 10) + "." + std::to_string(number % 10));
  }
  return join(words, ", ");
}

// What keeps one package from running on one GPU.
struct Trouble {
  bool is_nvidias = true;
  bool is_spare = true;
  bool lacks_code = false;
  // Whether the library with the most modules does not run at all, as libtorch_cuda is for torch.
  bool is_fatal = false;
  std::string driver_needed;
  std::vector<std::string> files;

  Trouble(const Package& package, const WholeVerdict& whole) {
    std::uint64_t most = 0;
    for (std::size_t i = 0; i < whole.binaries.size(); ++i) {
      if (const std::optional<BinaryVerdict>& verdict = whole.binaries[i]) {
        std::uint64_t modules = 0;
        for (const Finding& finding : verdict->findings) {
          modules += package.binaries[i].groups.at(finding.group).count;
        }
        is_fatal = modules > most ? verdict->verdict == Verdict::fails : is_fatal;
        most = std::max(most, modules);
        add(*verdict, package.binaries[i].name);
      }
    }
    is_fatal |= whole.verdict == Verdict::fails;
  }

  void add(const BinaryVerdict& verdict, const std::string& name) {
    is_nvidias &= verdict.is_nvidias;
    if (is_problem(verdict.verdict)) {
      is_spare &= verdict.is_spare;
      lacks_code |= verdict.lacks_code;
      driver_needed = is_later(verdict.driver_needed, driver_needed) ? verdict.driver_needed : driver_needed;
      files.push_back(name.substr(name.find_last_of("/\\") + 1));
    }
  }
};

// The messages about one GPU. Packages that share a cause share a message.
class Messages {
 public:
  Messages(Json& report, Gpu gpu) : report_(report), gpu_(std::move(gpu)) {}

  void add(const Package& package, const WholeVerdict& whole) {
    const Trouble trouble(package, whole);
    if (whole.verdict == Verdict::jit && !trouble.is_nvidias) {
      say("notes", package.name + " runs on " + gpu_.label +
                       " only after the driver has compiled its PTX, which can take minutes.");
    }
    // Frameworks install some of NVIDIA's libraries that they use on later GPUs only.
    if (trouble.files.empty() || (trouble.is_nvidias && trouble.is_spare)) { return; }
    if (trouble.is_fatal && !trouble.lacks_code) {
      too_new_.push_back(package.name);
      driver_needed_ = is_later(trouble.driver_needed, driver_needed_) ? trouble.driver_needed : driver_needed_;
    } else if (trouble.is_fatal && trouble.is_nvidias) {
      unsupported_.push_back(package.name);
    } else if (trouble.is_fatal) {
      say(trouble.is_spare ? "warnings" : "errors", package.name + " has no code for " + gpu_.label +
                                                        ".\nIt is built for " + capabilities_in(package) +
                                                        ". Install a build that has " + gpu_.compute_capability +
                                                        ", or make one with " + releases_for(gpu_) + ".");
    } else {
      say("warnings", "parts of " + package.name + " may not run on " + gpu_.label + ": " + join(trouble.files, ", ") +
                          ".\n`cuda-arch-auto inspect` on those files says why.");
    }
  }

  void finish() {
    if (!unsupported_.empty()) {
      say("errors", "NVIDIA's libraries in " + join(unsupported_, ", ") + " do not support " + gpu_.label +
                        ".\nInstall releases that do, for " + releases_for(gpu_) + ".");
    }
    if (!too_new_.empty()) {
      say("errors", "the driver of " + gpu_.label + " is too old for " + join(too_new_, ", ") +
                        ".\nUpdate it to one for CUDA " + driver_needed_ +
                        " or newer, or install builds for an older CUDA (" + gpu_.driver_cuda + " at most).");
    }
  }

 private:
  void say(const char* kind, const std::string& text) { report_.at(kind).push_back(text); }

  Json& report_;
  Gpu gpu_;
  std::vector<std::string> unsupported_, too_new_;
  std::string driver_needed_;
};

}  // namespace

PythonReport::PythonReport(const Progress& progress)
    : environment_(active_python_environment()), packages_(packages_in(environment_, progress)) {
  for (const Package& package : packages_.with_gpu_code) { question_.add(package.binaries); }
}

void PythonReport::add_to(Json& report, const Json& answers) const {
  Json packages = Json::array();
  for (const Package& package : packages_.with_gpu_code) {
    packages.push_back({{"name", package.name}, {"version", package.version}, {"verdicts", Json::array()}});
    if (!package.missing_runtime.empty()) {
      report.at("warnings")
          .push_back(package.name + " needs " + package.missing_runtime +
                     ", which neither the loader nor the Python environment has.\nInstall that "
                     "runtime, or a build of " +
                     package.name + " for the CUDA release of the other packages.");
    }
  }
  for (const Json& answer : answers) {
    Messages messages(report, gpu_in(answer));
    for (std::size_t i = 0; i < packages.size(); ++i) {
      const WholeVerdict whole = question_.verdict_on(i, answer);
      packages[i]["verdicts"].push_back(whole.verdict ? name_of(*whole.verdict) : "");
      messages.add(packages_.with_gpu_code[i], whole);
    }
    messages.finish();
  }
  if (packages_.has_torch_without_cuda && !answers.empty()) {
    report.at("warnings")
        .push_back("torch is built without CUDA, and so cannot use the GPU.\nInstall a CUDA build of it.");
  }
  for (const std::string& error : packages_.errors) {
    report.at("warnings").push_back("not read: " + printable(error));
  }
  Json folders = Json::array();
  for (const std::filesystem::path& folder : environment_.package_folders) { folders.push_back(folder.u8string()); }
  report["python"] = {{"prefix", environment_.prefix.u8string()}, {"folders", folders}, {"packages", packages}};
}

}  // namespace cuda_arch_auto
