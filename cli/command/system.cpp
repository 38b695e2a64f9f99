#include "command/system.h"

#include <uv.h>

#include <array>
#include <cstdint>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <stdexcept>

#include "reader/host.h"

#ifdef _WIN32
#include <shellapi.h>
#endif

namespace cuda_arch_auto {

namespace fs = std::filesystem;

int checked(int status, const std::string& what) {
  if (status < 0) { throw std::runtime_error(what + ": " + uv_strerror(status)); }
  return status;
}

std::vector<std::string> arguments_of([[maybe_unused]] int argc, [[maybe_unused]] char** argv) {
#ifdef _WIN32
  // argv has lost whatever the code page cannot hold.
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &argc);
  std::vector<std::string> words;
  for (int i = 0; i < argc; ++i) { words.push_back(fs::path(wide[i]).u8string()); }
  LocalFree(wide);
  return words;
#else
  return {argv, argv + argc};
#endif
}

fs::path this_program() {
  std::array<char, 4096> program{};
  std::size_t size = program.size();
  checked(uv_exepath(program.data(), &size), "cannot tell where this program is");
  return fs::u8path(program.data());
}

void set_variable(const std::string& name, const std::string& value) {
  if (value.empty()) {
    uv_os_unsetenv(name.c_str());
  } else {
    checked(uv_os_setenv(name.c_str(), value.c_str()), "cannot set " + name);
  }
}

fs::path find_program(const std::string& name) {
  std::vector<std::string> folders{""};
  if (!fs::u8path(name).has_parent_path()) { folders = split(environment_variable("PATH"), kPathSeparators); }
  for (const std::string& folder : folders) {
    for (const char* suffix : {"", ".exe"}) {
      if (const fs::path file = fs::u8path(folder) / fs::u8path(name + suffix); is_file(file)) {
        return fs::absolute(file);
      }
    }
  }
  return {};
}

std::string stamp_of(const fs::path& file) {
  uv_fs_t request{};
  uv_fs_stat(nullptr, &request, file.u8string().c_str(), nullptr);
  const uv_stat_t facts = request.statbuf;
  uv_fs_req_cleanup(&request);
  return std::to_string(facts.st_size) + " " + std::to_string(facts.st_mtim.tv_sec);
}

// 64-bit FNV-1a.
std::string hash_of(const std::string& text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) { hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3; }
  std::ostringstream digits;
  digits << std::hex << std::setfill('0') << std::setw(16) << hash;
  return digits.str();
}

std::optional<std::string> read_file(const fs::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) { return std::nullopt; }
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

void make_folders(const fs::path& folder) {
  if (folder.has_relative_path() && !is_folder(folder)) {
    make_folders(folder.parent_path());
    uv_fs_t request;
    const int status = uv_fs_mkdir(nullptr, &request, folder.u8string().c_str(), 0700, nullptr);
    uv_fs_req_cleanup(&request);
    checked(status == UV_EEXIST ? 0 : status, "cannot make " + folder.u8string());
  }
}

bool write_file(const fs::path& file, const std::string& content, int mode) {
  if (read_file(file) == content) { return false; }
  make_folders(file.parent_path());
  std::string unique(8, '\0');
  uv_random(nullptr, nullptr, unique.data(), unique.size(), 0, nullptr);
  const fs::path draft = file.parent_path() / (hash_of(unique) + ".draft");
  std::ofstream stream(draft, std::ios::binary);
  stream << content;
  stream.close();
  if (!stream) {
    fs::remove(draft);
    throw std::runtime_error("cannot write " + file.u8string());
  }
  fs::permissions(draft, static_cast<fs::perms>(mode));
  std::error_code error;
  fs::rename(draft, file, error);
  if (error) {
    fs::remove(draft);
    // Windows cannot replace a file that is open, as when another run has just written the same.
    if (read_file(file) != content) { throw fs::filesystem_error("cannot write", file, error); }
  }
  return true;
}

Scratch::Scratch() {
  const std::string pattern = (fs::temp_directory_path() / "cuda-arch-auto-XXXXXX").u8string();
  uv_fs_t request;
  const int status = uv_fs_mkdtemp(nullptr, &request, pattern.c_str(), nullptr);
  if (status == 0) { path_ = fs::absolute(fs::u8path(request.path)); }
  uv_fs_req_cleanup(&request);
  checked(status, "cannot make the temporary directory " + pattern);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace cuda_arch_auto
