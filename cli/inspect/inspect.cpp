#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>

#include "command/json.h"
#include "command/query.h"
#include "command/subcommand.h"
#include "command/terminal.h"
#include "inspect_report.h"
#include "names.h"

namespace cuda_arch_auto {
namespace {

struct Options {
  bool json = false;
  std::vector<std::string> machines;
  std::vector<std::string> files;
  std::vector<std::string> gpus;
  std::string driver;
};

// Numbers lines in order of first appearance. The modules judge each distinct line once.
class Lines {
 public:
  std::size_t add(const std::vector<std::string>& words) {
    const auto [line, is_new] = numbers_.try_emplace(join(words, " "), numbers_.size());
    if (is_new) {
      text_ += line->first + '\n';
    }
    return line->second;
  }
  const std::string& text() const { return text_; }

 private:
  std::map<std::string, std::size_t> numbers_;
  std::string text_;
};

bool has_code(const Binary& binary) {
  return std::any_of(binary.groups.begin(), binary.groups.end(),
                     [](const ModuleGroup& group) { return group.content != Content::nothing; });
}

// The tables that query/Inspect.cmake reads, and the line on which each binary and file stands.
struct Question {
  Lines code_sets, binaries, files;
  std::map<const Binary*, std::size_t> binary_lines;
  std::map<const Listing*, std::size_t> file_lines;

  std::size_t add(const CodeSet& code) {
    std::vector<std::string> words;
    for (const auto& [image, count] : code) {
      words.push_back(join(
          {name_of(image.kind), target_of(image), version_of(image), name_of(image.compression)},
          ":"));
    }
    return code_sets.add(words);
  }

  std::size_t add(const Binary& binary) {
    std::vector<std::string> words{std::to_string(binary.release / 10) + "." +
                                   std::to_string(binary.release % 10)};
    for (const ModuleGroup& group : binary.groups) {
      words.push_back(join(
          {std::to_string(add(group.code)), name_of(group.linkage), name_of(group.content)}, ":"));
    }
    return binary_lines[&binary] = binaries.add(words);
  }

  void add(const Listing& listing) {
    std::set<std::string> words;
    for (const Binary& binary : listing.binaries) {
      if (has_code(binary)) {
        words.insert(std::to_string(add(binary)));
      }
    }
    if (!words.empty()) {
      file_lines[&listing] = files.add({words.begin(), words.end()});
    }
  }
};

Verdict verdict_of(const Json& name) {
  const auto* const found =
      std::find(std::begin(kVerdictNames), std::end(kVerdictNames), name.get<std::string>());
  if (found == std::end(kVerdictNames)) {
    throw std::runtime_error("the CMake modules are not of this command's version");
  }
  return static_cast<Verdict>(found - std::begin(kVerdictNames));
}

// The modules' verdicts for one GPU, by line of the question.
struct Answer {
  std::vector<BinaryVerdict> binaries;
  std::vector<Verdict> files;

  explicit Answer(const Json& gpu) {
    for (const Json& binary : gpu.at("binaries")) {
      BinaryVerdict& verdict = binaries.emplace_back();
      verdict.verdict = verdict_of(binary.at("verdict"));
      const auto outcomes = binary.at("outcomes").get<std::vector<std::string>>();
      for (std::size_t group = 0; group < outcomes.size(); ++group) {
        if (outcomes[group] != "-") {
          const Json& meaning = gpu.at("meanings").at(outcomes[group]);
          verdict.findings.push_back(
              {group, verdict_of(meaning.at("verdict")), meaning.at("reason")});
        }
      }
    }
    for (const Json& file : gpu.at("files")) {
      files.push_back(verdict_of(file));
    }
  }
};

std::string why_nothing_to_judge(const Listing& listing) {
  if (!listing.recognised) {
    return "not a program, library, object, archive, fatbin, cubin or PTX file";
  }
  return std::string(listing.binaries.empty() ? "no GPU code" : "no kernels in its GPU code") +
         " (code in other libraries, or made at run time, does not show here)";
}

FileReport report_on(const std::string& path, const Listing& listing, const Question& question,
                     const std::vector<Answer>& answers) {
  FileReport report{path, listing.errors, {}, {}};
  for (const Binary& binary : listing.binaries) {
    BinaryReport& entry = report.binaries.emplace_back(BinaryReport{&binary, {}});
    const auto line = question.binary_lines.find(&binary);
    for (std::size_t i = 0; line != question.binary_lines.end() && i < answers.size(); ++i) {
      entry.verdicts.push_back(&answers[i].binaries.at(line->second));
    }
  }
  if (!report.errors.empty()) {
    // What could not be read might change the verdict, so the file as a whole gets none.
    return report;
  }
  const auto line = question.file_lines.find(&listing);
  if (line == question.file_lines.end()) {
    report.errors.push_back(path + ": " + why_nothing_to_judge(listing));
    return report;
  }
  for (const Answer& answer : answers) {
    report.verdicts.push_back(answer.files.at(line->second));
  }
  return report;
}

std::vector<Listing> list_all(const std::vector<std::string>& paths) {
  StatusLine status;
  const Progress progress = [&status](const std::string& name) { status.show("Reading", name); };
  std::vector<Listing> listings;
  listings.reserve(paths.size());
  for (const std::string& path : paths) {
    listings.push_back(list_path(std::filesystem::u8path(path), progress));
  }
  return listings;
}

ExitStatus status_of(const InspectReport& report) {
  std::set<Verdict> verdicts;
  for (const FileReport& file : report.files) {
    if (!file.errors.empty()) {
      return kBadInput;
    }
    verdicts.insert(file.verdicts.begin(), file.verdicts.end());
  }
  if (verdicts.count(Verdict::fails) > 0) {
    return kFailure;
  }
  const bool is_undecided = report.gpus.empty() || verdicts.count(Verdict::partial) > 0 ||
                            verdicts.count(Verdict::uncertain) > 0;
  return is_undecided ? kUndecided : kSuccess;
}

ExitStatus run_inspect(const Options& options) {
  const std::vector<Listing> listings = list_all(options.files);
  Question question;
  for (const Listing& listing : listings) {
    question.add(listing);
  }
  const Json reply = ask_modules("Inspect", {{"gpus", join(options.gpus, ";")},
                                             {"driver", options.driver},
                                             {"machines", join(options.machines, ";")},
                                             {"code_sets", question.code_sets.text()},
                                             {"binaries", question.binaries.text()},
                                             {"files", question.files.text()}});

  InspectReport report{{}, reply.at("note"), reply.at("rebuild_with"), reply.at("toolkits"), {}};
  std::vector<Answer> answers;
  for (const Json& gpu : reply.at("gpus")) {
    report.gpus.push_back({gpu.at("label"), gpu.at("compute_capability"), gpu.at("driver_cuda")});
    answers.emplace_back(gpu);
  }
  for (std::size_t i = 0; i < listings.size(); ++i) {
    report.files.push_back(report_on(options.files[i], listings[i], question, answers));
  }

  (options.json ? print_json : print_text)(report);
  std::cout.flush();
  for (const FileReport& file : report.files) {
    for (const std::string& error : file.errors) {
      print_diagnostic(Severity::error, printable(error));
    }
  }
  if (!report.note.empty() && !question.file_lines.empty()) {
    print_diagnostic(Severity::note, report.note);
  }
  return status_of(report);
}

}  // namespace

bool FileReport::needs_rebuild() const {
  return std::any_of(verdicts.begin(), verdicts.end(),
                     [](Verdict verdict) { return verdict != Verdict::native; });
}

Subcommand inspect_subcommand() {
  const auto options = std::make_shared<Options>();
  return {
      "inspect",
      "List the GPU code in binaries, and say whether it runs on a GPU",
      "Examples:\n"
      "  cuda-arch-auto inspect ./app\n"
      "  cuda-arch-auto inspect torch-*.whl --gpu \"RTX 5090\" --driver 12.8\n"
      "Needs no toolkit, and never runs or loads the files.\n"
      "Exit status: 0 runs, 1 does not run, 2 bad input or no GPU code, 3 in part or uncertain.",
      {json_option(options->json),
       {"FILE", &options->files, "",
        "Programs, libraries, objects, fatbin, cubin or PTX files, wheels, directories", true},
       {"--gpu", &options->gpus, "GPU",
        "Judge for this GPU (8.6, sm_86, H100, Ampere), not the local ones"},
       {"--driver", &options->driver, "X.Y", "The CUDA version that the driver supports"},
       machine_option(options->machines)},
      [options] { return run_inspect(*options); }};
}

}  // namespace cuda_arch_auto
