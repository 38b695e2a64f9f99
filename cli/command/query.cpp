#include "query.h"

#include <uv.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

int checked(int status, const std::string& what) {
  if (status < 0) {
    throw std::runtime_error(what + ": " + uv_strerror(status));
  }
  return status;
}

fs::path beside_this_program(const char* relative) {
  std::array<char, 4096> program{};
  std::size_t size = program.size();
  checked(uv_exepath(program.data(), &size), "cannot tell where this program is");
  fs::path path = (fs::u8path(program.data()).parent_path() / relative).lexically_normal();
  if (!fs::exists(path)) {
    throw std::runtime_error(path.u8string() + " is missing: install the whole of CudaArchAuto");
  }
  return path;
}

// A private directory for one request and its reply.
class Scratch {
 public:
  Scratch() {
    const std::string pattern = (fs::temp_directory_path() / "cuda-arch-auto-XXXXXX").u8string();
    uv_fs_t request;
    const int status = uv_fs_mkdtemp(nullptr, &request, pattern.c_str(), nullptr);
    if (status == 0) {
      path_ = fs::absolute(fs::u8path(request.path));
    }
    uv_fs_req_cleanup(&request);
    checked(status, "cannot make the temporary directory " + pattern);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

  void write(const std::string& name, const std::string& text) const {
    if (!(std::ofstream(path_ / name, std::ios::binary) << text << std::flush)) {
      throw std::runtime_error("cannot write " + (path_ / name).u8string());
    }
  }

  // Empty if there is no such file.
  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path_ / name).rdbuf();
    return text.str();
  }

 private:
  fs::path path_;
};

// Runs CMake with no shell in between, and says whether it succeeded. What it prints goes to `log`.
bool run_cmake(std::vector<std::string> words, const fs::path& log) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);

  uv_loop_t* const loop = uv_default_loop();
  uv_fs_t request;
  const int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT;
  const uv_file output = uv_fs_open(loop, &request, log.u8string().c_str(), flags, 0600, nullptr);
  uv_fs_req_cleanup(&request);
  std::array<uv_stdio_container_t, 3> streams{};
  streams[1].flags = UV_INHERIT_FD;
  streams[1].data.fd = checked(output, "cannot write " + log.u8string());
  streams[2] = streams[1];

  uv_process_options_t options{};
  options.file = arguments.front();
  options.args = arguments.data();
  options.stdio = streams.data();
  options.stdio_count = static_cast<int>(streams.size());
  options.exit_cb = [](uv_process_t* ended, std::int64_t status, int signal) {
    *static_cast<bool*>(ended->data) = status == 0 && signal == 0;
  };

  bool succeeded = false;
  uv_process_t process{};
  process.data = &succeeded;
  const int status = uv_spawn(loop, &process, &options);
  uv_run(loop, UV_RUN_DEFAULT);
  uv_close(reinterpret_cast<uv_handle_t*>(&process), nullptr);
  uv_run(loop, UV_RUN_DEFAULT);
  uv_fs_close(loop, &request, output, nullptr);
  checked(status, "this command needs CMake 3.20 or newer on PATH, and cannot run `cmake`");
  return succeeded;
}

// A script passes text through as it is, and the parser takes neither control characters nor bytes
// that are not UTF-8. The scripts lay nothing out, so every control character is inside a string.
Json parse_reply(const std::string& reply) {
  std::string escaped;
  for (const char byte : Json::parse(to_text(reply)).get<std::string>()) {
    if (static_cast<unsigned char>(byte) < ' ') {
      const std::string quoted = to_text(std::string(1, byte));
      escaped += quoted.substr(1, quoted.size() - 2);
    } else {
      escaped += byte;
    }
  }
  return Json::parse(escaped);
}

}  // namespace

Json ask_modules(const std::string& script, Request request) {
  const fs::path modules = beside_this_program(CUDA_ARCH_AUTO_MODULES "/CudaArchAuto");
  const fs::path scripts = beside_this_program(CUDA_ARCH_AUTO_QUERIES);
  request["driver_probe"] = beside_this_program(CUDA_ARCH_AUTO_DRIVER_PROBE).generic_u8string();

  const Scratch scratch;
  for (const auto& [name, text] : request) {
    scratch.write(name + ".request", text);
  }
  const bool succeeded = run_cmake({"cmake", "-DMODULES=" + modules.generic_u8string(),
                                    "-DEXCHANGE=" + scratch.path().generic_u8string(), "-P",
                                    (scripts / (script + ".cmake")).generic_u8string()},
                                   scratch.path() / "log");
  if (!succeeded) {
    const std::string refusal = scratch.read("refusal");
    throw std::runtime_error(refusal.empty() ? "CMake failed:\n" + scratch.read("log") : refusal);
  }
  return parse_reply(scratch.read("reply.json"));
}

}  // namespace cuda_arch_auto
