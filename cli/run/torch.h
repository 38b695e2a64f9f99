// The PyTorch of the active Python environment, read from its files: importing it takes seconds.
#pragma once

#include <string>
#include <vector>

namespace cuda_arch_auto {

struct Torch {
  // "PyTorch 2.8.0+cu128 in /path/to/site-packages"
  std::string name;
  // Empty if there is no PyTorch, or it was built without CUDA.
  std::string cuda_major;
  // Those that its extension builder accepts, such as "90a"; none if that is not known.
  std::vector<std::string> archs;
};

Torch active_torch();

}  // namespace cuda_arch_auto
