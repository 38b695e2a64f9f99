#include "sweep.h"

#include <algorithm>
#include <string>
#include <utility>

#include "bounds.h"
#include "bytes.h"

namespace cuda_arch_auto {
namespace {

constexpr std::uint64_t kWindow = 64 * kKiB;
// Windows overlap by more than the longest signature, so that none is missed between two.
constexpr std::size_t kOverlap = 32;

enum class Find { container, link_wrapper, name };

struct Hit {
  std::uint64_t offset;
  Find find;
  Role role;
};

template <typename Value>
struct Placed {
  std::uint64_t offset;
  Value value;
};

template <typename Finds>
auto first_from(Finds& finds, std::uint64_t offset) {
  return std::partition_point(finds.begin(), finds.end(), [offset](const auto& find) { return find.offset < offset; });
}

// The signatures that start in the first `starts` bytes of a window at `offset`, in order.
std::vector<Hit> search(std::string_view window, std::size_t starts, std::uint64_t offset) {
  std::vector<Hit> hits;
  const auto add_all = [&](std::string_view signature, Find find, Role role) {
    for (auto at = window.find(signature); at < starts; at = window.find(signature, at + 1)) {
      hits.push_back({offset + at, find, role});
    }
  };
  add_all(kContainerSignature, Find::container, Role::none);
  add_all(kLinkWrapperSignature, Find::link_wrapper, Role::none);
  for (const SectionName& known : kSectionNames) { add_all(std::string(known.name) + '\0', Find::name, known.role); }
  std::sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) { return a.offset < b.offset; });
  return hits;
}

class Sweep final : public SectionReader {
 public:
  Sweep(Input& input, FatbinReader& fatbins, std::uint64_t offset)
      : input_(input), fatbins_(fatbins), position_(offset) {}

  void advance_to(std::uint64_t offset) override {
    if (offset < position_) { corrupt("the section table overlaps the header", offset); }
    sweep_to(offset);
  }

  Modules take_all() {
    sweep_to(kBeyondAnyFile);
    return std::move(found_);
  }

 private:
  void finish_from(std::uint64_t offset) override {
    position_ = offset;
    sweep_to(kBeyondAnyFile);
  }

  void sweep_to(std::uint64_t limit) {
    while (position_ < limit) {
      const std::uint64_t start = position_;
      const std::string_view window = input_.view(start, std::min(kWindow, limit - start));
      if (window.empty()) { return; }
      const std::size_t starts = window.size() == kWindow ? kWindow - kOverlap : window.size();
      for (const Hit& hit : search(window, starts, start)) {
        if (hit.offset >= position_) { take(hit, limit); }
      }
      position_ = std::max(position_, start + starts);
    }
  }

  void take(const Hit& hit, std::uint64_t limit) {
    if (hit.find == Find::name) {
      names_.push_back({hit.offset, hit.role});
      kSections.check(names_.size());
    } else if (hit.find == Find::container) {
      take_container(hit.offset, limit);
    } else if (const std::string_view wrapper = input_.view(hit.offset, kLinkWrapperSize);
               wrapper.size() == kLinkWrapperSize) {
      links_.push_back({hit.offset, get(wrapper, kLinkWrapperAddress)});
      kModules.check(links_.size());
    }
  }

  // The signature may be mere data of the program. If it was not, its section will show a gap.
  void take_container(std::uint64_t offset, std::uint64_t limit) {
    kModules.check(++containers_tried_);
    try {
      found_.push_back(fatbins_.read(input_, offset, limit));
      position_ = fatbins_.position();
    } catch (const Malformed&) { position_ = std::max(fatbins_.position(), offset + 1); }
  }

  Role role_named_at(std::uint64_t offset) override {
    const auto name = first_from(names_, offset);
    return name != names_.end() && name->offset == offset ? name->value : Role::none;
  }

  void add_modules(const Section& section, Modules& modules) override {
    found_.erase(found_.begin(), first_from(found_, section.offset));
    for (std::uint64_t next = section.offset; next < section.offset + section.size;) {
      if (found_.empty() || found_.front().offset != next) { corrupt("no intact container of GPU code", next); }
      next = modules.emplace_back(found_.front()).end;
      found_.pop_front();
    }
  }

  void add_link_addresses(const Section& section, std::vector<std::uint64_t>& links) override {
    const auto last = first_from(links_, section.offset + section.size);
    for (auto link = first_from(links_, section.offset); link != last; ++link) { links.push_back(link->value); }
  }

  Input& input_;
  FatbinReader& fatbins_;
  std::uint64_t position_;
  std::uint64_t containers_tried_ = 0;
  Modules found_;
  std::deque<Placed<Role>> names_;
  std::deque<Placed<std::uint64_t>> links_;
};

}  // namespace

std::unique_ptr<SectionReader> open_sweep(Input& input, FatbinReader& fatbins, std::uint64_t offset) {
  return std::make_unique<Sweep>(input, fatbins, offset);
}

Modules sweep_for_containers(Input& input, FatbinReader& fatbins, std::uint64_t offset) {
  return Sweep(input, fatbins, offset).take_all();
}

}  // namespace cuda_arch_auto
