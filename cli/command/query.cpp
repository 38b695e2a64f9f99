#include "command/query.h"

#include <stdexcept>

#include "command/process.h"
#include "command/system.h"
#include "command/terminal.h"
#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

fs::path existing(const fs::path& path) {
  if (!fs::exists(path)) {
    throw std::runtime_error(path.u8string() + " is missing: install the whole of CudaArchAuto");
  }
  return path;
}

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
Json parse_reply(const std::string& reply) { return Json::parse(Json::parse(to_text(reply)).get<std::string>()); }

// PyPI's `cmake` is a Python script, and Python takes longer to start than the real program takes to answer.
std::string without_python(const std::string& cmake) {
  const fs::path script = real_path(find_program(cmake));
  std::vector<fs::path> programs;
  std::error_code ignored;
  if (fs::file_size(script, ignored) < 1024 &&
      read_file(script).value_or("").find("from cmake import cmake") != std::string::npos) {
    for (const fs::path& python : children_of(script.parent_path().parent_path() / "lib")) {
      if (const fs::path program = python / "site-packages/cmake/data/bin/cmake"; is_file(program)) {
        programs.push_back(program);
      }
    }
  }
  return programs.size() == 1 ? programs.front().u8string() : cmake;
}

}  // namespace

Installation this_installation() {
  const fs::path bin = this_program().parent_path();
  // The wheel's CMake lies beside the command, in an environment that need not be on PATH.
  const fs::path cmake = bin / ("cmake" CUDA_ARCH_AUTO_EXE);
  return {without_python(CUDA_ARCH_AUTO_IS_WHEEL && fs::exists(cmake) ? cmake.u8string() : "cmake"),
          (bin / CUDA_ARCH_AUTO_MODULES "/CudaArchAuto").lexically_normal(),
          (bin / CUDA_ARCH_AUTO_HELPERS).lexically_normal()};
}

Json ask_modules(const std::string& script, Request request, const Installation& installation) {
  const fs::path modules = existing(installation.modules);
  const fs::path file = existing(installation.helpers / "query" / (script + ".cmake"));
  request["driver_probe"] = (installation.helpers / ("driver-probe" CUDA_ARCH_AUTO_EXE)).generic_u8string();

  const Scratch scratch;
  for (const auto& [name, text] : request) { write_file(scratch.path() / (name + ".request"), text); }
  std::string progress;
  std::string log;
  const Ending ending = run_process({{installation.cmake, is_verbose() ? "--log-level=VERBOSE" : "--log-level=STATUS",
                                      "-DMODULES=" + modules.generic_u8string(),
                                      "-DEXCHANGE=" + scratch.path().generic_u8string(), "-P", file.generic_u8string()},
                                     [&progress](std::string_view text) { relay_progress(progress, text); },
                                     [&log](std::string_view text) { log += text; },
                                     true});
  checked(ending.spawn_error, "this command needs CMake 3.20 or newer on PATH, and cannot run `cmake`");
  if (ending.interrupt != 0) { throw Interrupted{ending.interrupt}; }
  if (!ending.succeeded()) {
    throw std::runtime_error(read_file(scratch.path() / "refusal").value_or("CMake failed:\n" + log));
  }
  return parse_reply(read_file(scratch.path() / "reply.json").value_or(""));
}

}  // namespace cuda_arch_auto
