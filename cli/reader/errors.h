#pragma once

#include <stdexcept>

namespace cuda_arch_auto {

// The input cannot be read, or is past a limit.
class ReadError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The bytes were read, and are not what their format prescribes.
class Malformed : public ReadError {
 public:
  using ReadError::ReadError;
};

}  // namespace cuda_arch_auto
