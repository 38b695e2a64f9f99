#include "run/project.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "command/system.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

bool sets_list(const fs::path& file) {
  std::string text = is_file(file) ? lower_case(read_file(file).value_or("")) : "";
  const auto is_space = [](unsigned char byte) { return std::isspace(byte) != 0; };
  text.erase(std::remove_if(text.begin(), text.end(), is_space), text.end());
  return text.find("set(cmake_cuda_architectures") != std::string::npos;
}

// It looks at the top of the project, its cmake/ folder, and the projects of a superbuild.
bool holds_such_project(const fs::path& folder) {
  std::vector<fs::path> files = children_of(folder / "cmake");
  files.push_back(folder / "CMakeLists.txt");
  for (const fs::path& child : children_of(folder)) { files.push_back(child / "CMakeLists.txt"); }
  return std::any_of(files.begin(), files.end(), sets_list);
}

}  // namespace

bool sets_own_cmake_list(const std::vector<std::string>& command) {
  return holds_such_project(".") || std::any_of(command.begin(), command.end(), [](const std::string& word) {
           const fs::path folder = fs::u8path(word.substr(word.rfind("-S", 0) == 0 ? 2 : 0));
           return is_folder(folder) && holds_such_project(folder);
         });
}

bool is_native_build(const std::vector<std::string>& command) {
  const std::set<std::string> tools{"nvcc", "make", "gmake", "cmake", "ninja", "meson", "cargo", "configure"};
  return !command.empty() && tools.count(fs::u8path(command.front()).stem().u8string()) > 0;
}

}  // namespace cuda_arch_auto
