#include "reader.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "archives.h"
#include "bounds.h"
#include "bytes.h"
#include "formats.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

// Empty if the input is of none of the formats that hold GPU code directly.
std::optional<Modules> read_modules(Input& input, FatbinReader& fatbins) {
  const std::string_view head = input.view(0, kHeadSize);
  if (is_elf(head)) {
    return read_elf(input, fatbins);
  }
  if (is_pe(head)) {
    return read_pe(input, fatbins);
  }
  if (is_coff(head)) {
    return read_coff(input, fatbins);
  }
  if (starts_with(head, kContainerSignature.substr(0, sizeof(std::uint32_t)))) {
    Modules modules;
    fatbins.read_all(input, 0, kBeyondAnyFile, modules);
    return modules;
  }
  if (const auto image = read_ptx(input)) {
    return Modules{fatbins.bare(*image)};
  }
  return std::nullopt;
}

// Sorts the modules of one binary into groups.
class Grouping {
 public:
  void add(const Modules& modules, const std::string& object_name) {
    for (const Module& module : modules) {
      const auto [known, is_new] =
          index_.try_emplace({module.code, module.linkage, module.content}, groups_.size());
      if (is_new) {
        groups_.push_back({*module.code, module.linkage, module.content, 0, object_name});
      }
      release_ = std::max(release_, module.release);
      ModuleGroup& group = groups_[known->second];
      ++group.count;
      if (group.example.empty() && module.symbol != nullptr) {
        group.example = *module.symbol;
      }
    }
  }

  Binary take(const std::string& name) { return {name, std::move(groups_), release_}; }

 private:
  std::map<std::tuple<const CodeSet*, Linkage, Content>, std::size_t> index_;
  std::vector<ModuleGroup> groups_;
  unsigned release_ = 0;
};

// Goes through one file and the archives in it. The first error ends the walk.
class Walk {
 public:
  Walk(Listing& listing, std::uint64_t size, const Progress& progress)
      : listing_(listing), budget_(size), fatbins_(budget_), progress_(progress) {}

  void run(Input& input, const std::string& name) {
    try {
      read_binary(input, name, 0);
    } catch (const ReadError& error) {
      listing_.errors.push_back(current_ + ": " + error.what());
    }
  }

 private:
  void read_binary(Input& input, const std::string& name, unsigned depth) {
    Grouping grouping;
    read_into(grouping, input, name, "", depth);
    if (Binary binary = grouping.take(name); !binary.groups.empty()) {
      listing_.binaries.push_back(std::move(binary));
    }
  }

  // The objects of a static library are one binary; the members of other archives are each one.
  void read_into(Grouping& grouping, Input& input, const std::string& name,
                 const std::string& object_name, unsigned depth) {
    progress_(current_ = name);
    const std::string_view head = input.view(0, kHeadSize);
    const bool is_library = is_ar(head);
    if (!is_library && !is_packed(head)) {
      if (const auto modules = read_modules(input, fatbins_)) {
        grouping.add(*modules, object_name);
        listing_.recognised = true;
      }
      return;
    }

    kNesting.check(depth + 1);
    listing_.recognised = true;
    const MemberVisitor visit = [&](const std::string& member_name, Input& member) {
      kMembers.check(++members_);
      const std::string full_name = member_name.empty() ? name : name + "!" + member_name;
      if (is_library) {
        read_into(grouping, member, full_name, member_name, depth + 1);
      } else {
        read_binary(member, full_name, depth + 1);
      }
      current_ = name;
    };
    if (is_library) {
      read_ar(input, visit);
    } else {
      read_packed(input, budget_, visit);
    }
  }

  Listing& listing_;
  UnpackBudget budget_;
  FatbinReader fatbins_;
  const Progress& progress_;
  std::uint64_t members_ = 0;
  std::string current_;
};

// Opening a pipe or a device could block, so only regular files are ever opened.
void add_file(Listing& listing, const fs::path& path, const Progress& progress) {
  const std::string name = path.u8string();
  try {
    if (!fs::is_regular_file(path)) {
      throw ReadError(fs::exists(path) ? "not a regular file" : "no such file or directory");
    }
    FileInput input(path);
    Walk(listing, input.size().value_or(0), progress).run(input, name);
  } catch (const fs::filesystem_error& error) {
    listing.errors.push_back(name + ": " + error.code().message());
  } catch (const ReadError& error) {
    listing.errors.push_back(name + ": " + error.what());
  }
}

// In order of name, and each file once however many links lead to it. Links to directories are
// not followed.
std::vector<fs::path> files_under(const fs::path& directory) {
  std::map<fs::path, fs::path> by_target;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(directory)) {
    std::error_code broken_link;
    if (entry.is_regular_file(broken_link)) {
      fs::path& name = by_target[fs::canonical(entry.path())];
      name = std::max(name, entry.path());
    }
  }
  std::set<fs::path> files;
  for (auto& [target, name] : by_target) {
    files.insert(std::move(name));
  }
  return {files.begin(), files.end()};
}

}  // namespace

Listing list_path(const fs::path& path, const Progress& progress) {
  Listing listing;
  try {
    listing.recognised = fs::is_directory(path);
    for (const fs::path& file : listing.recognised ? files_under(path) : std::vector{path}) {
      add_file(listing, file, progress);
    }
  } catch (const fs::filesystem_error& error) {
    const fs::path& culprit = error.path1().empty() ? path : error.path1();
    listing.errors.push_back(culprit.u8string() + ": " + error.code().message());
  }
  return listing;
}

Listing list_input(Input& input, const std::string& name, const Progress& progress) {
  Listing listing;
  Walk(listing, input.size().value_or(0), progress).run(input, name);
  return listing;
}

}  // namespace cuda_arch_auto
