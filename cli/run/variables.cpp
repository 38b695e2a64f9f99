#include "run/variables.h"

#include <algorithm>
#include <cctype>

#include "command/system.h"
#include "command/terminal.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// A JSON object. For each name it has our value and the earlier one or, for a list of folders, an
// array of those that we added. The modules read it too.
constexpr const char* kRecord = "_CUDA_ARCH_AUTO_SET";

Words folders_in(const std::string& name) { return split(environment_variable(name.c_str()), kPathSeparators); }

struct Variables {
  Json values = Json::object();
  Json record = Json::object();

  void set(const std::string& name, const std::string& value) {
    if (!value.empty()) {
      values[name] = value;
      record[name] = Json::array({value, environment_variable(name.c_str())});
    }
  }

  void set_if_unset(const std::string& name, const std::string& value) {
    set(name, environment_variable(name.c_str()).empty() ? value : "");
  }

  void add_folders(const std::string& name, const Words& added, std::ptrdiff_t place = 0) {
    if (!added.empty()) {
      Words folders = folders_in(name);
      folders.insert(folders.begin() + place, added.begin(), added.end());
      values[name] = join(folders, kPathSeparators);
      record[name] = Json::array({added});
    }
  }
};

// Where ours goes on PATH: first, or after a link to ccache named nvcc, which runs the next nvcc.
std::ptrdiff_t place_on_path() {
  const fs::path first = find_program("nvcc");
  const Words folders = folders_in("PATH");
  const auto found = std::find_if(folders.begin(), folders.end(),
                                  [&first](const std::string& folder) { return fs::u8path(folder) / "nvcc" == first; });
  return found != folders.end() && real_path(first).stem() == "ccache" ? found - folders.begin() + 1 : 0;
}

void remove_folders(const std::string& name, const Words& added) {
  Words folders = folders_in(name);
  for (const std::string& folder : added) {
    if (const auto found = std::find(folders.begin(), folders.end(), folder); found != folders.end()) {
      folders.erase(found);
    }
  }
  set_variable(name, join(folders, kPathSeparators));
}

// `env` prints names without quotes.
bool is_plain_name(const std::string& name) {
  return std::all_of(name.begin(), name.end(),
                     [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; });
}

}  // namespace

Words undo_earlier_variables() {
  const Json record = Json::parse(environment_variable(kRecord), nullptr, false);
  set_variable(kRecord, "");
  Words names;
  if (!record.is_object()) { return names; }
  for (const auto& [name, change] : record.items()) {
    if (!is_plain_name(name)) { continue; }
    if (change.at(0).is_array()) {
      remove_folders(name, change[0]);
    } else if (change[0] == environment_variable(name.c_str())) {
      set_variable(name, change.at(1));
    }
    names.push_back(name);
  }
  return names;
}

Json variables_for(const Json& reply, const fs::path& home, bool replaces_lists) {
  Variables variables;
  const auto native = [](fs::path path) { return path.make_preferred().u8string(); };
  const fs::path layout = fs::u8path(reply.at("layout").get<std::string>());
  Words programs{native(home / "bin")};
  if (!is_file(home / "bin/ptxas")) { programs.push_back(native(layout / "bin")); }
  variables.add_folders("PATH", programs, place_on_path());

  // Some file systems of Windows cannot link to the toolkit's folders.
  const std::string root = native(is_file(home / "include/cuda_runtime.h") ? home : layout);
  for (const char* name : {"CUDA_HOME", "CUDA_PATH", "CUDA_DIR", "CUDAToolkit_ROOT"}) { variables.set(name, root); }
  // Under an old policy, find_package(CUDA) warns of this one.
  variables.set("CUDA_ROOT", environment_variable("CUDA_ROOT").empty() ? "" : root);
  const std::string nvcc = (home / "bin" / ("nvcc" CUDA_ARCH_AUTO_EXE)).generic_u8string();
  if (const std::string arguments = reply.at("arguments"); reply.at("clang").get<std::string>().empty()) {
    variables.set("CUDACXX", arguments.empty() ? nvcc : nvcc + " " + arguments);
  }
  // CMake lets this overrule a toolchain file, so it is set only where the default would be wrong.
  if (const Json& host = reply.at("report").at("host_compiler").at("path"); host != reply.at("cxx")) {
    variables.set_if_unset("CUDAHOSTCXX", host);
  }
  // The linker reads this, so that programs which another compiler links start too.
  variables.add_folders("LD_RUN_PATH", reply.at("run_path"));

  for (const auto& [name, list] : reply.at("lists").items()) {
    if (replaces_lists || name == "CUDAARCHS") {
      variables.set(name, list);
    } else {
      variables.set_if_unset(name, list);
    }
  }
  variables.values[kRecord] = variables.record.dump(-1, ' ', false, Json::error_handler_t::replace);
  return variables.values;
}

}  // namespace cuda_arch_auto
