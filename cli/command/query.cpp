#include "command/query.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "command/process.h"
#include "command/terminal.h"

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

// Prints each whole line of a script's STATUS and VERBOSE messages, and keeps the rest.
void relay_progress(std::string& pending, std::string_view more) {
  pending += more;
  for (auto end = pending.find('\n'); end != std::string::npos; end = pending.find('\n')) {
    std::string_view line(pending.data(), end);
    for (const std::string_view prefix : {"-- ", "CudaArchAuto: "}) {
      line.remove_prefix(line.substr(0, prefix.size()) == prefix ? prefix.size() : 0);
    }
    print_progress(line.substr(0, line.find('\r')));
    pending.erase(0, end + 1);
  }
}

// A script passes text through as it is, and the parser takes no bytes that are not UTF-8.
Json parse_reply(std::string reply) {
  std::replace_if(reply.begin(), reply.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
  return Json::parse(Json::parse(to_text(reply)).get<std::string>());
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
  std::string progress;
  std::string log;
  const Ending ending =
      run_process({{"cmake", is_verbose() ? "--log-level=VERBOSE" : "--log-level=STATUS",
                    "-DMODULES=" + modules.generic_u8string(),
                    "-DEXCHANGE=" + scratch.path().generic_u8string(), "-P",
                    (scripts / (script + ".cmake")).generic_u8string()},
                   [&progress](std::string_view text) { relay_progress(progress, text); },
                   [&log](std::string_view text) { log += text; },
                   true});
  checked(ending.spawn_error,
          "this command needs CMake 3.20 or newer on PATH, and cannot run `cmake`");
  if (ending.interrupt != 0) {
    throw Interrupted{ending.interrupt};
  }
  if (!ending.succeeded()) {
    const std::string refusal = scratch.read("refusal");
    throw std::runtime_error(refusal.empty() ? "CMake failed:\n" + log : refusal);
  }
  return parse_reply(scratch.read("reply.json"));
}

}  // namespace cuda_arch_auto
