// The layouts are those of the documentation of Python's `site` and `venv` modules.
#include "doctor/python_environment.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "reader/bytes.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

fs::path path_in(const char* variable) { return fs::u8path(environment_variable(variable)); }

fs::path python_in(const fs::path& folder) {
  for (const char* name : {"python", "python3", "python.exe"}) {
    if (!folder.empty() && is_file(folder / name)) { return folder / name; }
  }
  return {};
}

fs::path first_python_on_path() {
  for (const std::string& folder : split(environment_variable("PATH"), kPathSeparators)) {
    if (const fs::path python = python_in(fs::u8path(folder)); !python.empty()) {
      return fs::absolute(python).lexically_normal();
    }
  }
  return {};
}

// Windows keeps an installation's python.exe in its prefix, and everything else one folder down.
fs::path prefix_of(const fs::path& python) {
  const fs::path folder = python.parent_path();
  return is_folder(folder / "Lib") ? folder : folder.parent_path();
}

// The keys and values of pyvenv.cfg; empty if `prefix` is no virtual environment.
std::map<std::string, std::string> settings_of(const fs::path& prefix) {
  std::map<std::string, std::string> settings;
  for (const std::string& line : lines_of(prefix / "pyvenv.cfg")) {
    const std::size_t value = line.find_first_not_of(" =", line.find('='));
    settings[line.substr(0, line.find_first_of(" ="))] = line.substr(std::min(value, line.size()));
  }
  return settings;
}

fs::path active_prefix() {
  if (is_folder(path_in("VIRTUAL_ENV"))) { return path_in("VIRTUAL_ENV"); }
  const fs::path python = first_python_on_path();
  if (!python.empty() && is_file(prefix_of(python) / "pyvenv.cfg")) { return prefix_of(python); }
  return is_folder(path_in("CONDA_PREFIX")) ? path_in("CONDA_PREFIX") : prefix_of(real_path(python));
}

// Such as "python3.12". A prefix such as /usr can hold several, and its interpreter says which.
std::string version_in(const fs::path& prefix) {
  std::string own = real_path(python_in(prefix / "bin")).filename().u8string();
  if (starts_with(own, "python3.") && is_folder(prefix / "lib" / fs::u8path(own))) { return own; }
  for (const fs::path& folder : children_of(prefix / "lib")) {
    if (starts_with(folder.filename().u8string(), "python3.")) { own = folder.filename().u8string(); }
  }
  return own;
}

class SearchPath {
 public:
  bool add(const fs::path& folder) {
    const bool is_new = is_folder(folder) && seen_.insert(real_path(folder)).second;
    if (is_new) { folders_.push_back(folder.lexically_normal()); }
    return is_new;
  }

  // A line of a .pth file is a folder, a comment, or code, which is not run here.
  void add_site(const fs::path& site) {
    for (const fs::path& file : add(site) ? children_of(site) : std::vector<fs::path>()) {
      if (file.extension() != ".pth") { continue; }
      for (const std::string& line : lines_of(file)) {
        if (!line.empty() && line[0] != '#' && !starts_with(line, "import ")) { add(site / fs::u8path(line)); }
      }
    }
  }

  // Debian's Python has dist-packages, and Fedora's has lib64.
  void add_prefix(const fs::path& prefix, const fs::path& version) {
    for (const fs::path& lib : {"lib" / version, "lib64" / version, "local/lib" / version, "local/lib64" / version,
                                fs::path("lib/python3"), fs::path("Lib")}) {
      add_site(prefix / lib / "site-packages");
      add_site(prefix / lib / "dist-packages");
    }
  }

  const std::vector<fs::path>& folders() const { return folders_; }

 private:
  std::set<fs::path> seen_;
  std::vector<fs::path> folders_;
};

}  // namespace

PythonEnvironment active_python_environment() {
  const fs::path prefix = active_prefix();
  if (prefix.empty()) { return {}; }
  const fs::path version = fs::u8path(version_in(prefix));
  auto settings = settings_of(prefix);
  const bool is_virtual = !settings.empty();

  SearchPath path;
  for (const std::string& folder : split(environment_variable("PYTHONPATH"), kPathSeparators)) {
    path.add(fs::u8path(folder));
  }
  if (is_virtual) { path.add_prefix(prefix, version); }
  if (!is_virtual || lower_case(settings["include-system-site-packages"]) == "true") {
    const fs::path user = path_in("PYTHONUSERBASE");
    if (path_in("PYTHONNOUSERSITE").empty()) {
      path.add_site((user.empty() ? path_in("HOME") / ".local" : user) / "lib" / version / "site-packages");
    }
    path.add_prefix(is_virtual ? prefix_of(fs::u8path(settings["home"]) / "python") : prefix, version);
  }
  return {prefix, path.folders()};
}

}  // namespace cuda_arch_auto
