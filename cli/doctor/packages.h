// The packages of a Python environment that hold GPU code. Their files are read, never imported.
#pragma once

#include <string>
#include <vector>

#include "doctor/python_environment.h"
#include "reader/reader.h"

namespace cuda_arch_auto {

struct Package {
  // As pip knows it, or else the name that it is imported by.
  std::string name;
  // Empty if not known.
  std::string version;
  // Its shared libraries that have GPU code.
  std::vector<Binary> binaries;
  // A CUDA runtime that one of them needs, and that neither the loader nor a package has.
  std::string missing_runtime;
};

struct Packages {
  // In order of name.
  std::vector<Package> with_gpu_code;
  std::vector<std::string> errors;
  bool has_torch_without_cuda = false;
};

Packages packages_in(const PythonEnvironment& environment, const Progress& progress);

}  // namespace cuda_arch_auto
