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
      {Style::good, "runs natively"},    {Style::good, "runs after JIT"},
      {Style::doubtful, "runs in part"}, {Style::doubtful, "uncertain"},
      {Style::bad, "does not run"},
  };
  const auto& [style, words] = kWords[static_cast<int>(verdict)];
  return styled(style, words);
}

std::string label_of(const Gpu& gpu) {
  const std::string driver = gpu.driver_cuda.empty() ? "" : ", CUDA " + gpu.driver_cuda + " driver";
  return printable(gpu.label) + driver;
}

std::string modules(std::uint64_t count) {
  return std::to_string(count) + (count == 1 ? " module" : " modules");
}

// One row for each kind of image.
void print_listing(const Binary& binary) {
  constexpr const char* kLabels[] = {"SASS", "PTX", "LTO IR", "Other"};
  std::map<Kind, CodeSet> by_kind{{Kind::sass, {}}, {Kind::ptx, {}}};
  std::map<std::pair<unsigned, unsigned>, std::string> ptx_versions;
  for (const ModuleGroup& group : binary.groups) {
    for (const auto& [image, count] : group.code) {
      by_kind[image.kind][image] += count;
      if (image.kind == Kind::ptx) {
        ptx_versions[{image.major, image.minor}] = version_of(image);
      }
    }
  }
  std::vector<std::string> versions;
  versions.reserve(ptx_versions.size());
  for (const auto& [number, text] : ptx_versions) {
    versions.push_back(text);
  }
  std::vector<std::vector<std::string>> rows;
  for (const auto& [kind, code] : by_kind) {
    const std::string isa = kind == Kind::ptx ? " (ISA " + join(versions, ", ") + ")" : "";
    rows.push_back(
        {kLabels[static_cast<int>(kind)], code.empty() ? "none" : join(names_in(code), " ") + isa});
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
  if (others > 0) {
    std::cout << "      " << modules(others) << " with other code\n";
  }
}

// Each reason once, the gravest first, and under it the modules concerned unless that is all.
void print_reasons(const Binary& binary, const BinaryVerdict& verdict) {
  std::map<std::pair<Verdict, std::string>, std::vector<const ModuleGroup*>, std::greater<>>
      reasons;
  std::uint64_t total = 0;
  for (const Finding& finding : verdict.findings) {
    const ModuleGroup& group = binary.groups.at(finding.group);
    if (finding.verdict != Verdict::native) {
      reasons[{finding.verdict, finding.reason}].push_back(&group);
    }
    total += group.count;
  }
  for (const auto& [reason, groups] : reasons) {
    std::uint64_t count = 0;
    for (const ModuleGroup* group : groups) {
      count += group->count;
    }
    const std::string share = count == total ? "" : std::to_string(count) + " of " + modules(total);
    std::cout << "    " << share << (share.empty() ? "" : ": ") << reason.second << '\n';
    if (count < total) {
      print_groups(groups);
    }
  }
}

void print_binary(const BinaryReport& report, const std::vector<Gpu>& gpus) {
  std::cout << styled(Style::heading, report.binary->name) << '\n';
  print_listing(*report.binary);
  if (report.verdicts.empty() && !gpus.empty()) {
    std::cout << "  No kernels\n";
  }
  for (std::size_t i = 0; i < report.verdicts.size(); ++i) {
    const BinaryVerdict& verdict = *report.verdicts[i];
    std::cout << "  " << label_of(gpus[i]) << ": " << words_for(verdict.verdict) << '\n';
    print_reasons(*report.binary, verdict);
    if (verdict.verdict == Verdict::partial) {
      std::cout << "    A module fails only when launched, and libraries such as cuBLAS pick "
                   "theirs by GPU.\n";
    }
  }
}

}  // namespace

void print_text(const InspectReport& report) {
  const char* gap = "";
  for (const FileReport& file : report.files) {
    for (const BinaryReport& binary : file.binaries) {
      std::cout << std::exchange(gap, "\n");
      print_binary(binary, report.gpus);
    }
    if (file.binaries.size() > 1 && !file.verdicts.empty()) {
      std::cout << '\n' << styled(Style::heading, file.path + ", as a whole") << '\n';
      for (std::size_t i = 0; i < file.verdicts.size(); ++i) {
        std::cout << "  " << label_of(report.gpus[i]) << ": " << words_for(file.verdicts[i])
                  << '\n';
      }
    }
    if (file.needs_rebuild()) {
      std::cout << "  For native code, rebuild with -DCMAKE_CUDA_ARCHITECTURES=\""
                << report.rebuild_with << '"'
                << (report.toolkits.empty() ? "" : " (" + report.toolkits + ")") << '\n';
    }
  }
}

}  // namespace cuda_arch_auto
