// CUDA_ARCH_AUTO_PARALLEL under `run`, where it is on unless the environment turns it off.
#pragma once

#include <string>
#include <vector>

#include "nvcc/answers.h"
#include "nvcc/call.h"

namespace cuda_arch_auto {

// Lets `command`, which is about to be run for `call`, use the idle cores. It adds to
// NVCC_APPEND_FLAGS.
void add_threads(const Home& home, const Call& call, const std::vector<std::string>& command);

}  // namespace cuda_arch_auto
