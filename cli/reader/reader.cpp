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
#include "folder.h"
#include "formats.h"
#include "host.h"
#include "imports.h"
#include "layers.h"
#include "parallel.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

Modules read_containers(Input& input, FatbinReader& fatbins) {
  Modules modules;
  fatbins.read_all(input, 0, kBeyondAnyFile, modules);
  return modules;
}

using ModuleReader = std::function<Modules(Input&, FatbinReader&)>;

// Empty if the input is of none of the formats that hold GPU code directly. Throws if it is of one
// that is not opened, or if its name promises one.
ModuleReader reader_for(Input& input, const std::string& name, bool is_member) {
  const std::string head(input.view(0, kHeadSize));
  refuse_unopened_format(head);
  if (is_elf(head)) { return read_elf; }
  if (is_pe(head)) { return read_pe; }
  if (is_coff(head)) { return read_coff; }
  if (starts_with(head, kContainerSignature.substr(0, sizeof(std::uint32_t)))) { return read_containers; }
  if (const auto image = read_ptx(input)) {
    return [image](Input& /*input*/, FatbinReader& fatbins) { return Modules{fatbins.bare(*image)}; };
  }
  // A member with no bytes but zeros is a link, a directory or a tar file of nothing.
  if (!is_member || head.find_first_not_of('\0') != std::string::npos) { refuse_misnamed(head, name); }
  return {};
}

// Whether there is anything to list in the file, or to say about it.
bool is_worth_reading(const std::string& name) noexcept {
  try {
    FileInput input(fs::u8path(name));
    const std::string_view head = input.view(0, kHeadSize);
    return is_packed(head) || is_ar(head) || reader_for(input, name, false);
  } catch (...) { return true; }
}

// Sorts the modules of one binary into groups.
class Grouping {
 public:
  explicit Grouping(const Allowed& allowed) : allowed_(allowed) {}

  void add(const Modules& modules, const std::string& name, const std::string& object_name) {
    const bool is_file_allowed = !modules.empty() && allowed_.covers_file(name);
    for (const Module& module : modules) {
      const bool is_allowed = is_file_allowed || (module.symbol != nullptr && allowed_.covers_kernel(*module.symbol));
      const auto [known, is_new] =
          index_.try_emplace({module.code, module.linkage, module.content, is_allowed}, binary_.groups.size());
      if (is_new) {
        binary_.groups.push_back({*module.code, module.linkage, module.content, 0, object_name, is_allowed});
      }
      binary_.release = std::max(binary_.release, module.release);
      ModuleGroup& group = binary_.groups[known->second];
      ++group.count;
      if (group.example.empty() && module.symbol != nullptr) { group.example = *module.symbol; }
    }
  }

  Binary& binary() { return binary_; }

 private:
  const Allowed& allowed_;
  std::map<std::tuple<const CodeSet*, Linkage, Content, bool>, std::size_t> index_;
  Binary binary_;
};

// What is being listed, and how.
struct Job {
  const Progress& progress;
  Allowed allowed;
  Listing listing;

  void add_error(const std::string& name, const std::string& cause) {
    if (allowed.covers_file(name)) {
      listing.has_allowed_error = true;
    } else {
      listing.errors.push_back(name + ": " + cause);
    }
  }
};

// Goes through one file and the archives in it.
class Walk {
 public:
  Walk(Job& job, std::uint64_t size) : job_(job), budget_(size), fatbins_(budget_, !job.allowed.empty()) {}

  void run(Input& input, const std::string& name) {
    try {
      read_binary(input, name, 0);
    } catch (const ReadError& error) {
      // This ends the walk, so a pattern for the member at hand does not cover it.
      const bool is_member_allowed = current_ != name && job_.allowed.covers_file(current_);
      job_.add_error(is_member_allowed ? name : current_, error.what());
    }
    for (const auto& [member, cause] : bad_members_) {
      if (!layers_.is_gone(member)) { job_.add_error(member, cause); }
    }
    for (Binary& binary : binaries_) {
      if (!layers_.is_gone(binary.name)) { job_.listing.binaries.push_back(std::move(binary)); }
    }
  }

 private:
  void read_binary(Input& input, const std::string& name, unsigned depth) {
    job_.progress(current_ = name);
    Grouping grouping(job_.allowed);
    Binary& binary = grouping.binary();
    binary.is_program = is_program(input.view(0, kHeadSize));
    read_into(grouping, input, name, "", depth);
    if (!binary.groups.empty()) {
      binary.name = name;
      binaries_.push_back(std::move(binary));
    }
  }

  // The objects of a static library are one binary; the members of other archives are each one.
  void read_into(Grouping& grouping, Input& input, const std::string& name, const std::string& object_name,
                 unsigned depth) {
    const std::string head(input.view(0, kHeadSize));
    if (is_packed(head)) {
      read_archive(input, name, depth + 1);
    } else if (is_ar(head)) {
      read_library(grouping, input, name, depth + 1);
    } else if (const ModuleReader read = reader_for(input, name, depth > 0)) {
      grouping.add(read(input, fatbins_), name, object_name);
      job_.listing.recognised = true;
    }
  }

  void read_library(Grouping& grouping, Input& input, const std::string& name, unsigned depth) {
    enter(depth);
    read_ar(input, [&](const std::string& member_name, Input& member) {
      kMembers.check(++members_);
      const std::string full_name = member_name.empty() ? name : name + "!" + member_name;
      job_.progress(current_ = full_name);
      read_into(grouping, member, full_name, member_name, depth);
      current_ = name;
    });
  }

  void read_archive(Input& input, const std::string& name, unsigned depth) {
    enter(depth);
    PackedVisitor visit;
    visit.member = [&](const std::string& member_name, Input& member) {
      kMembers.check(++members_);
      layers_.add_member(name, member_name, member);
      read_binary(member, member_name.empty() ? name : name + "!" + member_name, depth);
      current_ = name;
    };
    visit.hard_link = [&](const std::string& target) { layers_.add_hard_link(name, target); };
    visit.bad_member = [&](const ReadError& error) {
      bad_members_.emplace_back(std::exchange(current_, name), error.what());
    };
    read_packed(input, budget_, visit);
  }

  void enter(unsigned depth) {
    kNesting.check(depth);
    job_.listing.recognised = true;
  }

  Job& job_;
  UnpackBudget budget_;
  FatbinReader fatbins_;
  Layers layers_;
  std::vector<Binary> binaries_;
  std::vector<std::pair<std::string, std::string>> bad_members_;
  std::uint64_t members_ = 0;
  std::string current_;
};

// A file that has several names is read once, and once more if only some of them are allowed.
using FilesRead = std::set<std::pair<FileInput::Identity, bool>>;

void add_file(Job& job, const std::string& name, FilesRead& read) {
  try {
    FileInput input(fs::u8path(name));
    if (input.identity().second == 0 || read.insert({input.identity(), job.allowed.covers_file(name)}).second) {
      Walk(job, input.size().value_or(0)).run(input, name);
    }
  } catch (const ReadError& error) { job.add_error(name, error.what()); }
}

// Nearly all files of a folder have no GPU code, and most of the time goes into opening them.
void add_folder(Job& job, const std::string& folder, FilesRead& read) {
  constexpr std::size_t kBatch = 4096;
  std::vector<std::string> files;
  const auto add_batch = [&] {
    std::vector<char> is_wanted(files.size());
    for_each_in_parallel(files.size(), [&](std::size_t i) { is_wanted[i] = is_worth_reading(files[i]) ? 1 : 0; });
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (is_wanted[i] != 0) { add_file(job, files[i], read); }
    }
    files.clear();
  };
  FolderVisitor visit;
  visit.file = [&](const std::string& file) {
    files.push_back(file);
    if (files.size() == kBatch) { add_batch(); }
  };
  visit.error = [&](const std::string& file, const std::string& why) { job.add_error(file, why); };
  walk_folder(folder, visit);
  add_batch();
  job.listing.recognised = true;
  std::stable_sort(job.listing.binaries.begin(), job.listing.binaries.end(),
                   [](const Binary& a, const Binary& b) { return a.name < b.name; });
}

}  // namespace

Listing list_path(const fs::path& path, const Progress& progress, const Allowed& allowed) {
  const std::string name = path.u8string();
  Job job{progress, allowed.within(name), {}};
  FilesRead read;
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status)) {
    add_folder(job, name, read);
  } else if (fs::is_regular_file(status)) {
    add_file(job, name, read);
  } else {
    // Opening a pipe or a device could block, so only regular files are ever opened.
    const std::string cause = error ? lower_case(error.message()) : "not a regular file";
    job.listing.errors.push_back(name + ": " + cause);
  }
  return std::move(job.listing);
}

Listing list_input(Input& input, const std::string& name, const Progress& progress) {
  Job job{progress, {}, {}};
  Walk(job, input.size().value_or(0)).run(input, name);
  return std::move(job.listing);
}

}  // namespace cuda_arch_auto
