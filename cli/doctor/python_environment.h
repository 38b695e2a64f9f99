// Finds the active Python environment from its files alone: no Python is run.
#pragma once

#include <filesystem>
#include <vector>

namespace cuda_arch_auto {

struct PythonEnvironment {
  // Empty if there is no Python.
  std::filesystem::path prefix;
  // The folders that packages are imported from, in the order of sys.path. Each exists.
  std::vector<std::filesystem::path> package_folders;
};

// That of VIRTUAL_ENV, else a virtual environment first on PATH, else that of CONDA_PREFIX, else
// that of the first Python on PATH.
PythonEnvironment active_python_environment();

}  // namespace cuda_arch_auto
