#include <algorithm>
#include <iostream>
#include <map>
#include <utility>

#include "command/terminal.h"
#include "inspect_report.h"
#include "names.h"

namespace cuda_arch_auto {
namespace {

// --json has all of them.
constexpr std::size_t kGroupsShown = 3;

std::string words_for(Verdict verdict) {
  constexpr std::pair<Style, const char*> kWords[] = {
      {Style::good, "runs natively"},    {Style::good, "runs after JIT"}, {Style::good, "for other GPUs"},
      {Style::doubtful, "runs in part"}, {Style::doubtful, "uncertain"},  {Style::bad, "does not run"},
  };
  const auto& [style, words] = kWords[static_cast<int>(verdict)];
  return styled(style, words);
}

std::string label_of(const Gpu& gpu) {
  const std::string driver = gpu.driver_cuda.empty() ? "" : ", CUDA " + gpu.driver_cuda + " driver";
  return printable(gpu.label) + driver;
}

std::string modules(std::uint64_t count) { return std::to_string(count) + (count == 1 ? " module" : " modules"); }

// One row for each kind of image.
void print_listing(const Binary& binary) {
  constexpr const char* kLabels[] = {"SASS", "PTX", "LTO IR", "Other"};
  std::map<Kind, CodeSet> by_kind{{Kind::sass, {}}, {Kind::ptx, {}}};
  std::map<std::pair<unsigned, unsigned>, std::string> ptx_versions;
  for (const ModuleGroup& group : binary.groups) {
    for (const auto& [image, count] : group.code) {
      by_kind[image.kind][image] += count;
      if (image.kind == Kind::ptx) { ptx_versions[{image.major, image.minor}] = version_of(image); }
    }
  }
  std::vector<std::string> versions;
  versions.reserve(ptx_versions.size());
  for (const auto& [number, text] : ptx_versions) { versions.push_back(text); }
  std::vector<std::vector<std::string>> rows;
  for (const auto& [kind, code] : by_kind) {
    const std::string isa = kind == Kind::ptx ? " (ISA " + join(versions, ", ") + ")" : "";
    rows.push_back({kLabels[static_cast<int>(kind)], code.empty() ? "none" : join(names_in(code), " ") + isa});
  }
  print_table(rows, "  ");
}

void print_groups(std::vector<const ModuleGroup*> groups) {
  std::stable_sort(groups.begin(), groups.end(),
                   [](const ModuleGroup* a, const ModuleGroup* b) { return a->count > b->count; });
  std::uint64_t others = 0;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const ModuleGroup& group = *groups[i];
    if (i >= kGroupsShown) {
      others += group.count;
      continue;
    }
    std::cout << "      " << modules(group.count) << " with " << join(names_in(group.code), " ")
              << (group.example.empty() ? "" : ", such as " + printable(group.example)) << '\n';
  }
  if (others > 0) { std::cout << "      " << modules(others) << " with other code\n"; }
}

// Each reason once, the gravest first, and under it the modules concerned unless that is all.
void print_reasons(const Binary& binary, const BinaryVerdict& verdict) {
  std::map<std::pair<Verdict, std::string>, std::vector<const ModuleGroup*>, std::greater<>> reasons;
  std::uint64_t total = 0;
  for (const Finding& finding : verdict.findings) {
    const ModuleGroup& group = binary.groups.at(finding.group);
    if (finding.verdict != Verdict::native) { reasons[{finding.verdict, finding.reason}].push_back(&group); }
    total += group.count;
  }
  for (const auto& [reason, groups] : reasons) {
    std::uint64_t count = 0;
    for (const ModuleGroup* group : groups) { count += group->count; }
    const std::string share = count == total ? "" : std::to_string(count) + " of " + modules(total);
    std::cout << "    " << share << (share.empty() ? "" : ": ") << reason.second << '\n';
    if (count < total) { print_groups(groups); }
  }
}

void print_binary(const BinaryReport& report, const std::vector<Gpu>& gpus) {
  const Binary& binary = *report.binary;
  std::cout << styled(Style::heading, binary.name)
            << (binary.loaded_by.empty() ? "" : ", loaded by " + printable(binary.loaded_by)) << '\n';
  print_listing(binary);
  if (report.verdicts.empty() && !gpus.empty()) {
    std::cout << (report.is_allowed() ? "  Allowed\n" : "  No kernels\n");
  }
  for (std::size_t i = 0; i < report.verdicts.size(); ++i) {
    const BinaryVerdict& verdict = report.verdicts[i];
    std::cout << "  " << label_of(gpus[i]) << ": " << words_for(verdict.verdict) << '\n';
    print_reasons(binary, verdict);
    if (verdict.verdict == Verdict::partial) {
      std::cout << "    A module fails only when launched. To accept one that never is, use --allow.\n";
    }
  }
}

// Prints paragraphs, with a blank line between them.
class Printer {
 public:
  Printer(const InspectReport& report, bool shows_all)
      : gpus_(report.gpus), shows_all_(shows_all || report.gpus.empty()) {}

  void print(const FileReport& file) {
    std::map<std::string, std::size_t> rest;
    std::size_t paragraphs = 0;
    for (const BinaryReport& binary : file.binaries) {
      if (is_shown(binary, file)) {
        start();
        print_binary(binary, gpus_);
        ++paragraphs;
      } else {
        ++rest[summary_of(binary)];
      }
    }
    const bool has_library_lines = print_libraries(file);
    const bool is_several = paragraphs > 1 || !rest.empty() || has_library_lines;
    if (is_several && (!file.verdicts.empty() || !rest.empty())) {
      start();
      print_whole(file, rest, paragraphs > 0);
    }
    if (paragraphs > 0 || has_library_lines) {
      for (const std::string& advice : file.advice) { std::cout << "  " << printable(advice) << '\n'; }
    }
  }

 private:
  void start() { std::cout << std::exchange(gap_, "\n"); }

  bool is_shown(const BinaryReport& binary, const FileReport& file) const {
    const bool is_own = !binary.verdicts.empty() && !binary.verdicts.front().is_nvidias;
    return shows_all_ || binary.has_problem() || binary.binary->name == file.path ||
           (file.is_collection ? file.binaries.size() == 1 : is_own);
  }

  static std::string summary_of(const BinaryReport& binary) {
    constexpr const char* kWords[] = {"native", "after JIT", "for other GPUs"};
    Verdict worst = Verdict::native;
    for (const BinaryVerdict& verdict : binary.verdicts) { worst = std::max(worst, verdict.verdict); }
    if (binary.verdicts.empty()) { return binary.is_allowed() ? "allowed" : "without kernels"; }
    return kWords[static_cast<int>(worst)];
  }

  bool print_libraries(const FileReport& file) {
    bool has_started = false;
    for (const LibraryReport& report : file.libraries) {
      if (!report.verdict && !shows_all_libraries()) { continue; }
      if (!std::exchange(has_started, true)) {
        start();
        std::cout << styled(Style::heading, "Libraries that " + file.path + " loads") << '\n';
      }
      const Library& library = *report.library;
      std::cout << "  " << printable(library.name)
                << (library.path.empty() ? "" : " (" + printable(library.path.u8string()) + ")")
                << (report.verdict ? ": " + report.reason : "") << '\n';
    }
    return has_started;
  }

  bool shows_all_libraries() const { return shows_all_ && !gpus_.empty(); }

  void print_whole(const FileReport& file, const std::map<std::string, std::size_t>& rest, bool follows_others) const {
    std::cout << styled(Style::heading, file.path + ", as a whole") << '\n';
    std::vector<std::string> counts;
    counts.reserve(rest.size());
    for (const auto& [words, count] : rest) { counts.push_back(std::to_string(count) + " " + words); }
    if (!rest.empty()) {
      std::cout << (follows_others ? "  Other binaries: " : "  Binaries: ") << join(counts, ", ")
                << " (--all lists them)\n";
    }
    for (std::size_t i = 0; i < file.verdicts.size(); ++i) {
      std::cout << "  " << label_of(gpus_[i]) << ": " << words_for(file.verdicts[i]) << '\n';
    }
  }

  const std::vector<Gpu>& gpus_;
  bool shows_all_;
  const char* gap_ = "";
};

}  // namespace

void print_text(const InspectReport& report, bool shows_all) {
  Printer printer(report, shows_all);
  for (const FileReport& file : report.files) { printer.print(file); }
}

}  // namespace cuda_arch_auto
