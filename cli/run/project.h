// What `run` has to know of the project before its build starts.
#pragma once

#include <string>
#include <vector>

namespace cuda_arch_auto {

// Whether a CMake project in the current folder, or in one that `command` names, sets its own
// CMAKE_CUDA_ARCHITECTURES. Unless it asks for CMake 3.21, CUDAARCHS would replace that list, and
// with it an arch such as 90a that its code needs.
bool sets_own_cmake_list(const std::vector<std::string>& command);

// Whether `command` or such a project fetches other projects, which may set a list of their own too.
bool may_run_unseen_cmake(const std::vector<std::string>& command);

// Such a build can well have nothing to do with a PyTorch that happens to be installed.
bool is_native_build(const std::vector<std::string>& command);

}  // namespace cuda_arch_auto
