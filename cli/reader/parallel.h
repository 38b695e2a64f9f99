// Work that mostly waits for the file system.
#pragma once

#include <uv.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <functional>

namespace cuda_arch_auto {

// Calls `work`, which must not throw, once for each number below `count`, on several threads.
inline void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  constexpr std::size_t kMostHelpers = 7, kWorthAThread = 64;
  std::atomic<std::size_t> next{0};
  std::function<void()> take_turns = [&] {
    for (std::size_t i = next++; i < count; i = next++) { work(i); }
  };
  const auto start = [](void* function) { (*static_cast<std::function<void()>*>(function))(); };
  std::array<uv_thread_t, kMostHelpers> helpers{};
  std::size_t started = 0;
  while (started < kMostHelpers && started < count / kWorthAThread &&
         uv_thread_create(&helpers[started], start, &take_turns) == 0) {
    ++started;
  }
  take_turns();
  while (started > 0) { uv_thread_join(&helpers[--started]); }
}

}  // namespace cuda_arch_auto
