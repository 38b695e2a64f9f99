#include "nvcc/threads.h"

#ifdef __linux__
#include <utility>

#include "command/terminal.h"
#include "reader/host.h"

// The modules' own launcher, less its main().
#define CUDA_ARCH_AUTO_STAND_IN
#include "../../cmake/CudaArchAuto/probe/idle_cores.cpp"  // NOLINT(bugprone-suspicious-include)

namespace cuda_arch_auto {
namespace {

bool is_turned_off() {
  const std::string value = lower_case(environment_variable("CUDA_ARCH_AUTO_PARALLEL"));
  return count("^[[:space:]]*(off|false|no|n|0)[[:space:]]*$", value.c_str()) > 0;
}

}  // namespace

void add_threads(const Home& home, const Call& call, const std::vector<std::string>& command) {
  const std::vector<std::string> parts = split(home.text("version"), ".");
  const std::pair release(std::stoi(parts.at(0)), std::stoi(parts.at(1)));
  // sccache makes its keys from a dry run. ccache is in front of the stand-in, and sees nothing.
  if (release >= std::pair(11, 2) && call.has({"-c", "-dc", "-dw", "-fatbin", "-cubin"}) &&
      !call.has({"-t", "-dryrun", "-dlink", "-E", "-M", "-MM"}) && !is_turned_off()) {
    use_idle_cores((home.root / "idle_cores.locks").c_str(), release >= std::pair(12, 9), join(command, " "));
  }
}

}  // namespace cuda_arch_auto
#else
void cuda_arch_auto::add_threads(const Home& /*home*/, const Call& /*call*/,
                                 const std::vector<std::string>& /*command*/) {}
#endif
