#include "sections.h"

#include <algorithm>

#include "bounds.h"
#include "bytes.h"
#include "sweep.h"

namespace cuda_arch_auto {
namespace {

class SeekingReader final : public SectionReader {
 public:
  SeekingReader(Input& input, FatbinReader& fatbins) : input_(input), fatbins_(fatbins) {}

 private:
  Role role_named_at(std::uint64_t offset) override {
    constexpr std::size_t kLongerThanAnyName = 32;
    const std::string_view name = up_to_nul(input_.view(offset, kLongerThanAnyName));
    for (const SectionName& known : kSectionNames) {
      if (name == known.name) { return known.role; }
    }
    return Role::none;
  }

  void add_modules(const Section& section, Modules& modules) override {
    const std::uint64_t end = section.offset + section.size;
    input_.need(end - 1, 1);
    fatbins_.read_all(input_, section.offset, end, modules);
  }

  void add_link_addresses(const Section& section, std::vector<std::uint64_t>& links) override {
    constexpr std::uint64_t kAlignment = 8;
    for (std::uint64_t at = 0; at + kLinkWrapperSize <= section.size; at += kAlignment) {
      const std::string_view wrapper = input_.need(section.offset + at, kLinkWrapperSize);
      if (starts_with(wrapper, kLinkWrapperSignature)) {
        links.push_back(get(wrapper, kLinkWrapperAddress));
        kModules.check(links.size());
      }
    }
  }

  Input& input_;
  FatbinReader& fatbins_;
};

// nvlink writes SASS and nothing else.
bool could_be_linked(const Module& module) {
  return module.linkage == Linkage::whole &&
         std::all_of(module.code->begin(), module.code->end(),
                     [](const auto& image) { return image.first.kind == Kind::sass; });
}

// Object files, and what lld links, leave a wrapper's address zero for a relocation to fill in.
// Those wrappers are matched only if there is one for each module that could be meant.
void mark_linked(Modules& modules, const std::vector<Section>& sections, std::vector<std::uint64_t> links) {
  std::sort(links.begin(), links.end());
  auto section = sections.begin();
  for (Module& module : modules) {
    while (module.offset >= section->offset + section->size) { ++section; }
    const std::uint64_t address = section->address + (module.offset - section->offset);
    if (address != 0 && could_be_linked(module) && std::binary_search(links.begin(), links.end(), address)) {
      module.linkage = Linkage::linked;
    }
  }
  if (std::count_if(modules.begin(), modules.end(), could_be_linked) <= std::count(links.begin(), links.end(), 0)) {
    for (Module& module : modules) { module.linkage = could_be_linked(module) ? Linkage::linked : module.linkage; }
  }
}

}  // namespace

std::unique_ptr<SectionReader> SectionReader::open(Input& input, FatbinReader& fatbins, std::uint64_t offset) {
  if (input.size()) { return std::make_unique<SeekingReader>(input, fatbins); }
  return open_sweep(input, fatbins, offset);
}

Modules SectionReader::read(SectionTable table) {
  finish_from(table.end);
  std::vector<Section> ours;
  for (; !table.sections.empty(); table.sections.pop_front()) {
    Section& section = table.sections.front();
    if (section.role == Role::none) { section.role = role_named_at(section.name_offset); }
    if (section.role != Role::none && section.size > 0) { ours.push_back(section); }
  }
  std::sort(ours.begin(), ours.end(), [](const Section& a, const Section& b) { return a.offset < b.offset; });

  Modules modules;
  std::vector<std::uint64_t> links;
  std::uint64_t previous_end = 0;
  for (const Section& section : ours) {
    if (section.offset < previous_end) { corrupt("sections of GPU code overlap", section.offset); }
    previous_end = end_of(section.offset, section.size);
    if (section.role == Role::wrappers) {
      add_link_addresses(section, links);
      continue;
    }
    const std::size_t first = modules.size();
    add_modules(section, modules);
    for (std::size_t i = first; section.role == Role::relocatable && i < modules.size(); ++i) {
      modules[i].linkage = Linkage::relocatable;
    }
  }
  mark_linked(modules, ours, std::move(links));
  return modules;
}

}  // namespace cuda_arch_auto
