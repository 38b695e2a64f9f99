#pragma once

#include <stdexcept>

namespace cuda_arch_auto {

// The input cannot be read.
class ReadError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A limit was reached, so the rest of the file is not read either.
class PastLimit : public ReadError {
 public:
  using ReadError::ReadError;
};

// The bytes were read, and are not what their format prescribes.
class Malformed : public ReadError {
 public:
  using ReadError::ReadError;
};

}  // namespace cuda_arch_auto
