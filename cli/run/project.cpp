#include "run/project.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "command/system.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;
using Phrases = std::vector<const char*>;

bool mentions(const fs::path& file, const Phrases& phrases) {
  std::string text = is_file(file) ? lower_case(read_file(file).value_or("")) : "";
  const auto is_space = [](unsigned char byte) { return std::isspace(byte) != 0; };
  text.erase(std::remove_if(text.begin(), text.end(), is_space), text.end());
  return std::any_of(phrases.begin(), phrases.end(),
                     [&text](const char* phrase) { return text.find(phrase) != std::string::npos; });
}

// The sources of the build tree `folder`, or else `folder` itself.
fs::path sources_of(const fs::path& folder) {
  const std::string label = "\nCMAKE_HOME_DIRECTORY:INTERNAL=";
  const fs::path file = folder / "CMakeCache.txt";
  const std::string cache = is_file(file) ? read_file(file).value_or("") : "";
  const std::size_t at = cache.find(label);
  if (at == std::string::npos) { return folder; }
  const std::string rest = cache.substr(at + label.size());
  return fs::u8path(rest.substr(0, rest.find_first_of("\r\n")));
}

// It looks at the top of each project, its cmake/ folder, and the projects of a superbuild.
bool projects_mention(const std::vector<std::string>& command, const Phrases& phrases) {
  std::vector<std::string> words = command;
  words.emplace_back(".");
  return std::any_of(words.begin(), words.end(), [&phrases](const std::string& word) {
    const fs::path named = fs::u8path(word.substr(word.rfind("-S", 0) == 0 || word.rfind("-C", 0) == 0 ? 2 : 0));
    if (!is_folder(named)) { return false; }
    const fs::path folder = sources_of(named);
    std::vector<fs::path> files = children_of(folder / "cmake");
    files.push_back(folder / "CMakeLists.txt");
    for (const fs::path& child : children_of(folder)) { files.push_back(child / "CMakeLists.txt"); }
    return std::any_of(files.begin(), files.end(), [&phrases](const auto& file) { return mentions(file, phrases); });
  });
}

}  // namespace

bool sets_own_cmake_list(const std::vector<std::string>& command) {
  return projects_mention(command, {"set(cmake_cuda_architectures"});
}

bool may_run_unseen_cmake(const std::vector<std::string>& command) {
  const std::set<std::string> fetchers{"pip",  "pip3",  "pipx",  "uv",    "poetry",
                                       "pixi", "cargo", "conan", "vcpkg", "spack"};
  const auto is_fetcher = [&fetchers](const std::string& word) {
    return fetchers.count(fs::u8path(word).stem().u8string()) > 0;
  };
  return std::any_of(command.begin(), command.end(), is_fetcher) ||
         projects_mention(command, {"externalproject_add", "fetchcontent_", "cpmaddpackage", "rapids_cpm"});
}

bool is_native_build(const std::vector<std::string>& command) {
  const std::set<std::string> tools{"nvcc", "make", "gmake", "cmake", "ninja", "meson", "cargo", "configure"};
  return !command.empty() && tools.count(fs::u8path(command.front()).stem().u8string()) > 0;
}

}  // namespace cuda_arch_auto
