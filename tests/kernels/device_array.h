// Test data on the GPU. An array of any length repeats one short pattern, so that the host can
// check billions of elements without holding them.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace verify {

inline void check(cudaError_t error, const char* step) {
  if (error != cudaSuccess) {
    throw std::runtime_error(std::string(step) + ": " + cudaGetErrorString(error) + " (" + cudaGetErrorName(error) +
                             ")");
  }
}

struct OutOfMemory : std::runtime_error {
  OutOfMemory() : std::runtime_error("too little free GPU memory") {}
};

// All work goes to a stream that does not wait for the default one, so a launcher that ignored its
// stream would be out of order.
inline cudaStream_t stream() {
  static cudaStream_t only = nullptr;
  if (only == nullptr) { check(cudaStreamCreateWithFlags(&only, cudaStreamNonBlocking), "creating a stream"); }
  return only;
}

// An input ends where its allocation does and follows bytes that were never written, so memcheck
// and initcheck see any read outside it. An output lies between guard bytes.
enum class Role { input, output };

template <class T>
class DeviceArray {
 public:
  // `offset` elements lie between a 256-byte boundary and the first element.
  DeviceArray(const std::vector<T>& pattern, std::size_t count, std::size_t offset, Role role)
      : count_(count),
        after_(role == Role::output ? 256 : 0),
        before_(after_ + offset * sizeof(T)),
        memory_(allocate(before_ + count * sizeof(T) + after_), cudaFree) {
    if (role == Role::output) {
      check(cudaMemsetAsync(memory_.get(), guard_byte, before_, stream()), "writing a guard");
      check(cudaMemsetAsync(data() + count, guard_byte, after_, stream()), "writing a guard");
    }
    std::size_t filled = std::min(count, pattern.size());
    copy(data(), pattern.data(), filled * sizeof(T), cudaMemcpyHostToDevice);
    for (; filled < count; filled *= 2) {
      const std::size_t more = std::min(filled, count - filled);
      copy(data() + filled, data(), more * sizeof(T), cudaMemcpyDeviceToDevice);
    }
  }

  T* data() const { return count_ == 0 && after_ == 0 ? nullptr : reinterpret_cast<T*>(memory_.get() + before_); }

  std::vector<T> read(std::size_t first, std::size_t count) const { return download(data() + first, count); }

  void expect_guards_intact() const {
    const auto guarded = [](const void* first, std::size_t bytes) {
      return download(static_cast<const char*>(first), bytes) == std::vector<char>(bytes, char{guard_byte});
    };
    if (!guarded(memory_.get(), before_) || !guarded(data() + count_, after_)) {
      throw std::runtime_error("wrote outside the output");
    }
  }

  void expect(const std::vector<T>& pattern) const {
    expect_guards_intact();
    for (std::size_t first = 0; first < count_; first += pattern.size()) {
      const std::vector<T> got = read(first, std::min(pattern.size(), count_ - first));
      if (std::memcmp(got.data(), pattern.data(), got.size() * sizeof(T)) != 0) {
        const auto at = std::mismatch(got.begin(), got.end(), pattern.begin());
        throw std::runtime_error("element " + std::to_string(first + (at.first - got.begin())) + " is " +
                                 std::to_string(*at.first) + ", not " + std::to_string(*at.second));
      }
    }
  }

 private:
  static constexpr char guard_byte = 0x5A;

  static char* allocate(std::size_t bytes) {
    void* memory = nullptr;
    const cudaError_t error = cudaMalloc(&memory, bytes);
    if (error == cudaErrorMemoryAllocation) { throw OutOfMemory(); }
    check(error, "allocating");
    return static_cast<char*>(memory);
  }

  static void copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
    if (bytes != 0) { check(cudaMemcpyAsync(to, from, bytes, kind, stream()), "copying"); }
  }

  template <class U>
  static std::vector<U> download(const U* first, std::size_t count) {
    std::vector<U> values(count);
    copy(values.data(), first, count * sizeof(U), cudaMemcpyDeviceToHost);
    check(cudaStreamSynchronize(stream()), "waiting for the GPU");
    return values;
  }

  std::size_t count_;
  std::size_t after_;
  std::size_t before_;
  std::unique_ptr<char, decltype(&cudaFree)> memory_;
};

}  // namespace verify
