#include "nvcc/toolchain.h"

#include <algorithm>

#include "reader/host.h"

namespace cuda_arch_auto {
namespace {

namespace fs = std::filesystem;

void choose_host(Edits& edits, const Home& home, const Call& call) {
  const std::string ours = home.text("host");
  const std::string theirs = call.has({"-ccbin"}) ? call.last("-ccbin") : environment_variable("NVCC_CCBIN");
  if (ours.empty() || call.has({"-target-dir"})) { return; }
  if (!theirs.empty()) {
    if (call.has({"-allow-unsupported-compiler"}) || !must_replace_host(home, theirs)) { return; }
    edits.removed.emplace_back("-ccbin");
    edits.notes.push_back("replaced the host compiler " + theirs + ", which nvcc fails with");
  }
  edits.added.insert(edits.added.end(), {"-ccbin", ours});
}

// Many a Makefile takes nvcc from PATH, but headers and libraries from /usr/local/cuda.
void put_ours_first(Edits& edits, const Home& home, const Call& call, const Names& options, const fs::path& ours,
                    const char* file) {
  for (const std::string_view option : options) {
    for (const std::string& value : call.values(option)) {
      const fs::path folder = fs::u8path(value);
      if (is_file(folder / file) && is_file((folder / "../bin/nvcc").lexically_normal()) &&
          is_file(home.root / ours / file) && real_path(folder / file) != real_path(home.root / ours / file)) {
        edits.added.push_back(std::string(options.front()) + (home.root / ours).u8string());
        edits.notes.push_back("put this toolkit before " + value +
                              ", which is another's; calls of other compilers still use that");
        return;
      }
    }
  }
}

bool is_link(const Call& call) {
  return !call.has({"-c", "-dc", "-dw", "-dlink", "-lib", "-E", "-M", "-MM", "-cuda", "-fatbin", "-ptx", "-cubin",
                    "-optix-ir", "-ltoir"});
}

// Programs have to find the toolkit's shared libraries, and the host compiler's C++ library.
void add_run_path(Edits& edits, const Home& home, const Call& call) {
  const bool has_libraries = call.has({"-l"}) || call.last("-cudart") == "shared" ||
                             std::any_of(call.inputs().begin(), call.inputs().end(), [](const std::string& input) {
                               return input.find(".so") != std::string::npos;
                             });
  if (has_libraries || !home.text("cxx_runtime").empty()) {
    for (const std::string folder : home.settings.at("run_path")) {
      edits.added.insert(edits.added.end(), {"-Xlinker", "\"-rpath=" + folder + "\""});
    }
  }
}

}  // namespace

Edits toolchain_edits(const Home& home, const Call& call) {
  Edits edits;
  choose_host(edits, home, call);
  if (call.has({"-target-dir"})) { return edits; }
  put_ours_first(edits, home, call, {"-I", "-isystem"}, "include", "cuda_runtime_api.h");
  if (is_link(call)) {
    put_ours_first(edits, home, call, {"-L"}, "lib64", "libcudart.so");
    add_run_path(edits, home, call);
  }
  return edits;
}

}  // namespace cuda_arch_auto
