// What a call of nvcc needs apart from its architectures.
#pragma once

#include <string>
#include <vector>

#include "nvcc/answers.h"
#include "nvcc/call.h"

namespace cuda_arch_auto {

struct Edits {
  // These go before the call's own arguments.
  std::vector<std::string> added;
  Names removed;
  // What the user is to be told, as phrases.
  std::vector<std::string> notes;
};

// A host compiler that works, this toolkit's headers and libraries, and a run path to those.
Edits toolchain_edits(const Home& home, const Call& call);

}  // namespace cuda_arch_auto
