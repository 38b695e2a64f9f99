#pragma once

#include <cstdio>

constexpr int kWritten = 0x5EED;

// Prints "<name>: ran" if the kernel wrote its value, and the error otherwise.
static bool launch(const char* name, void (*kernel)(int*)) {
  int* value = nullptr;
  int copy = 0;
  cudaError_t error = cudaMalloc(&value, sizeof copy);
  if (error == cudaSuccess) {
    kernel<<<1, 1>>>(value);
    error = cudaGetLastError();
  }
  if (error == cudaSuccess) { error = cudaMemcpy(&copy, value, sizeof copy, cudaMemcpyDeviceToHost); }
  cudaFree(value);
  std::printf("%s: %s\n", name, copy == kWritten ? "ran" : cudaGetErrorString(error));
  return copy == kWritten;
}
