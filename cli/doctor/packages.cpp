#include "doctor/packages.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "reader/bytes.h"
#include "reader/folder.h"
#include "reader/host.h"
#include "reader/loader.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

bool is_shared_library(const std::string& name) {
  return ends_with(name, ".so") || name.find(".so.") != std::string::npos || ends_with(name, ".pyd") ||
         ends_with(name, ".dll");
}

// A distribution is a folder NAME-VERSION.dist-info, whose RECORD is a CSV list of its files.
std::map<std::string, Package> owners_of_libraries(const std::vector<fs::path>& children) {
  std::map<std::string, Package> owners;
  for (const fs::path& child : children) {
    if (child.extension() != ".dist-info") { continue; }
    const std::vector<std::string> parts = split(child.stem().u8string(), "-");
    Package owner{parts.front(), parts.size() > 1 ? parts[1] : "", {}, ""};
    std::replace(owner.name.begin(), owner.name.end(), '_', '-');
    for (const std::string& line : lines_of(child / "RECORD")) {
      if (const std::string file = line.substr(0, line.find(',')); is_shared_library(file)) {
        owners.emplace(file, owner);
      }
    }
  }
  return owners;
}

class Search {
 public:
  explicit Search(const Progress& progress) : progress_(progress) {}

  // Any folder can be on sys.path. Outside site-packages, only what can be imported is entered.
  void add_folder(const fs::path& folder) {
    const std::vector<fs::path> children = children_of(folder);
    owners_ = owners_of_libraries(children);
    const bool is_site = !owners_.empty() || ends_with(folder.u8string(), "-packages");
    FolderVisitor visit;
    visit.file = [&](const std::string& file) { add_file(folder, file); };
    visit.error = [&](const std::string& path, const std::string& cause) {
      found_.errors.push_back(path + ": " + cause);
    };
    for (const fs::path& child : children) {
      const bool is_package = is_file(child / "__init__.py");
      // Python takes a package from the first folder that has it.
      const bool is_hidden = is_package && !imported_.insert(child.filename()).second;
      if (is_file(child)) {
        add_file(folder, child.u8string());
      } else if (is_folder(child) && (is_site || is_package) && !is_hidden) {
        walk_folder(child.u8string(), visit);
      }
    }
  }

  Packages take() {
    for (auto& [name, package] : packages_) {
      find_missing_runtime(package);
      found_.with_gpu_code.push_back(std::move(package));
    }
    const auto has = [&](const std::string& stem) {
      return file_names_.count("lib" + stem + ".so") + file_names_.count(stem + ".dll") > 0;
    };
    found_.has_torch_without_cuda = has("torch_cpu") && !has("torch_cuda") && !has("torch_hip");
    return std::move(found_);
  }

 private:
  void add_file(const fs::path& folder, const std::string& file) {
    const std::string name = file.substr(file.find_last_of("/\\") + 1);
    if (!is_shared_library(name)) { return; }
    const fs::path path = fs::u8path(file);
    file_names_.insert(lower_case(name));
    if (!files_.insert(real_path(path)).second) { return; }
    Listing listing = list_path(path, progress_);
    found_.errors.insert(found_.errors.end(), listing.errors.begin(), listing.errors.end());
    const std::string relative = path.lexically_relative(folder).generic_u8string();
    const auto owner = owners_.find(relative);
    const Package blank =
        owner != owners_.end() ? owner->second : Package{relative.substr(0, relative.find_first_of("/.")), "", {}, ""};
    for (Binary& binary : listing.binaries) {
      packages_.try_emplace(blank.name, blank).first->second.binaries.push_back(std::move(binary));
    }
  }

  // A package such as torch loads the runtime of another before its own libraries need it.
  void find_missing_runtime(Package& package) {
    for (const Binary& binary : package.binaries) {
      try {
        for (const Library& library : libraries_of(fs::u8path(binary.name)).libraries) {
          const std::string name = lower_case(library.name);
          if (library.path.empty() && file_names_.count(name) == 0 &&
              (starts_with(name, "libcudart") || starts_with(name, "cudart64"))) {
            package.missing_runtime = library.name;
          }
        }
      } catch (const ReadError& error) { found_.errors.push_back(binary.name + ": " + error.what()); }
    }
  }

  const Progress& progress_;
  Packages found_;
  std::map<std::string, Package> packages_, owners_;
  std::set<fs::path> imported_, files_;
  std::set<std::string> file_names_;
};

}  // namespace

Packages packages_in(const PythonEnvironment& environment, const Progress& progress) {
  Search search(progress);
  for (const fs::path& folder : environment.package_folders) { search.add_folder(folder); }
  return search.take();
}

}  // namespace cuda_arch_auto
