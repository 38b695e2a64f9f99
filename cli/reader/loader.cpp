// The order of the search is that of ld.so(8), and of Microsoft's "Dynamic-link library search
// order" for an unpackaged program.
#include "loader.h"

#include <deque>
#include <optional>
#include <set>
#include <utility>

#include "bounds.h"
#include "bytes.h"
#include "host.h"
#include "imports.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

using Folders = std::vector<fs::path>;

struct Object {
  fs::path path;
  Imports imports;
  // The object that made the loader look for this one.
  const Object* parent = nullptr;
};

std::string processor_of(const Imports& imports) {
  constexpr std::uint64_t kPower = 21, kArm = 183;
  return imports.machine == kArm ? "aarch64" : imports.machine == kPower ? "powerpc64le" : "x86_64";
}

// Each distribution builds one of these into its loader.
std::vector<std::string> lib_names(const Imports& imports) {
  return {"lib/" + processor_of(imports) + "-linux-gnu", "lib64", "lib"};
}

std::string expanded(std::string text, const std::string& token, const std::string& value) {
  for (const std::string& form : {"${" + token + "}", "$" + token}) {
    for (auto at = text.find(form); at != std::string::npos; at = text.find(form, at + value.size())) {
      text.replace(at, form.size(), value);
    }
  }
  return text;
}

void append(Folders& folders, const std::string& list, const char* separators, const Object& owner) {
  // The kernel tells the loader a program's real path, while a library's is the one it was found
  // by.
  const fs::path file = owner.parent == nullptr ? real_path(owner.path) : fs::absolute(owner.path);
  for (const std::string& entry : split(list, separators)) {
    for (const std::string& lib : lib_names(owner.imports)) {
      const std::string plain = expanded(expanded(entry, "LIB", lib), "PLATFORM", processor_of(owner.imports));
      const fs::path folder = fs::u8path(expanded(plain, "ORIGIN", file.parent_path().u8string()));
      if (folders.empty() || folders.back() != folder) { folders.push_back(folder); }
    }
  }
}

// The driver's stub needs no library at all, not even libc. The others print what they are.
bool is_stub(const Object& library) {
  if (library.imports.soname == "libcuda.so.1" && library.imports.needed.empty()) { return true; }
  FileInput input(library.path);
  return input.size() < kMiB &&
         input.view(0, kMiB).find("are running using the stub version") != std::string_view::npos;
}

LoaderCache system_cache() {
  constexpr const char* kPath = "/etc/ld.so.cache";
  if (!is_file(kPath)) { return {}; }
  FileInput input(kPath);
  return read_loader_cache(input.view(0, input.size().value_or(0)));
}

class Search {
 public:
  explicit Search(Object first) : files_{real_path(first.path)} { objects_.push_back(std::move(first)); }

  std::vector<Library> run() {
    Object& first = objects_.front();
    names_.insert(first.imports.soname);
    if (first.imports.is_program && !first.imports.is_windows) {
      for (const std::string& name : split(environment_variable("LD_PRELOAD"), ": ")) {
        // The loader goes on without one that it cannot find.
        if (!name.empty() && find(name, first)) { load(name, first); }
      }
    }
    // The queue grows meanwhile, and a deque leaves its items where they are.
    for (std::size_t next = 0; next < objects_.size();) {
      const Object& object = objects_[next++];
      for (const std::string& name : object.imports.needed) { load(name, object); }
      load_parts_of_cudnn(object);
    }
    return std::move(libraries_);
  }

 private:
  void load(const std::string& name, const Object& parent) {
    if (!names_.insert(parent.imports.is_windows ? lower_case(name) : name).second) { return; }
    kLibraries.check(libraries_.size() + 1);
    std::optional<Object> found = find(name, parent);
    if (!found) {
      libraries_.push_back({name, parent.path, {}, false});
    } else if (files_.insert(real_path(found->path)).second) {
      libraries_.push_back({name, parent.path, found->path, is_stub(*found)});
      names_.insert(found->imports.soname);
      objects_.push_back(std::move(*found));
    }
  }

  // libcudnn has no GPU code itself, and opens the libraries beside it that have.
  void load_parts_of_cudnn(const Object& object) {
    const std::string& soname = object.imports.soname;
    if (!starts_with(soname, "libcudnn.so.")) { return; }
    for (const fs::path& part : children_of(real_path(object.path).parent_path())) {
      const std::string name = part.filename().u8string();
      if (starts_with(name, "libcudnn_") && ends_with(name, soname.substr(soname.find('.')))) {
        load(part.u8string(), object);
      }
    }
  }

  std::optional<Object> find(const std::string& name, const Object& parent) {
    const Imports& wanted = parent.imports;
    for (const fs::path& path : wanted.is_windows ? windows_candidates(name) : elf_candidates(name, parent)) {
      if (!is_file(path)) { continue; }
      try {
        FileInput input(path);
        const std::optional<Imports> imports = read_imports(input);
        if (imports && imports->machine == wanted.machine && imports->is_64_bit == wanted.is_64_bit) {
          return Object{real_path(path.parent_path()) / path.filename(), *imports, &parent};
        }
      } catch (const ReadError& error) { throw ReadError("it loads " + path.u8string() + ": " + error.what()); }
    }
    return std::nullopt;
  }

  std::vector<fs::path> elf_candidates(const std::string& name, const Object& parent) {
    Folders paths;
    if (name.find('/') != std::string::npos) {
      append(paths, name, "", parent);
      return paths;
    }
    for (const Object* owner = &parent; owner != nullptr && !parent.imports.runpath; owner = owner->parent) {
      append(paths, owner->imports.runpath ? "" : owner->imports.rpath.value_or(""), ":", *owner);
    }
    append(paths, environment_variable("LD_LIBRARY_PATH"), ":;", objects_.front());
    append(paths, parent.imports.runpath.value_or(""), ":", parent);
    for (fs::path& folder : paths) { folder /= fs::u8path(name); }
    static const LoaderCache cache = system_cache();
    for (auto [entry, end] = cache.equal_range(name); entry != end; ++entry) {
      paths.push_back(fs::u8path(entry->second));
    }
    for (const std::string& lib : lib_names(parent.imports)) {
      paths.push_back(fs::path("/") / lib / fs::u8path(name));
      paths.push_back(fs::path("/usr") / lib / fs::u8path(name));
    }
    return paths;
  }

  // Case does not count in these names, on whichever system they are looked at.
  std::vector<fs::path> windows_candidates(const std::string& name) const {
    const fs::path home = fs::absolute(objects_.front().path).parent_path();
    std::vector<fs::path> paths;
    for (const fs::path& file : children_of(home)) {
      if (lower_case(file.filename().u8string()) == lower_case(name)) { paths.push_back(file); }
    }
    const std::string windows = environment_variable("SystemRoot");
    Folders folders{fs::u8path(windows + "/System32"), fs::u8path(windows), "."};
    for (const std::string& folder : split(environment_variable("PATH"), kPathSeparators)) {
      folders.push_back(fs::u8path(folder));
    }
    for (const fs::path& folder : folders) { paths.push_back(folder / fs::u8path(name)); }
    return paths;
  }

  std::deque<Object> objects_;
  std::set<std::string> names_;
  std::set<fs::path> files_;
  std::vector<Library> libraries_;
};

}  // namespace

Loaded libraries_of(const fs::path& file) {
  FileInput input(file);
  const std::optional<Imports> imports = read_imports(input);
  if (!imports) { return {}; }
  return {imports->is_program, imports->is_windows != kIsWindows, Search({file, *imports, nullptr}).run()};
}

}  // namespace cuda_arch_auto
