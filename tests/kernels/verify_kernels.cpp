// Compares the kernels with host references on the GPU.
//
//   verify_kernels [vector_add] [half2] [atomics] [simd] [small] [large] [huge]
//
// With no group named it checks all four, and with no scale all three. Exit status: 0 passed,
// 1 failed, 2 bad argument, 77 too little memory for any case. A GPU that cannot be used is a
// failure: where there is none, cuda_arch_auto_add_test skips without starting this program.
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include "checks.h"
#include "device_array.h"

namespace verify {
namespace {

enum ExitStatus { passed = 0, failed = 1, bad_argument = 2, skipped = 77 };

struct Scale {
  const char* name;
  std::vector<Case> (*cases)(std::size_t element_bytes);
  bool needs_much_memory;
};

// Removes from `words` those that name some of `items`, and returns these items, or else them all.
template <class Item, class Name>
std::vector<Item> choose(const std::vector<Item>& items, Name name, std::set<std::string>& words) {
  std::vector<Item> chosen;
  for (const Item& item : items) {
    if (words.count(item.*name) != 0) { chosen.push_back(item); }
  }
  for (const Item& item : chosen) { words.erase(item.*name); }
  return chosen.empty() ? items : chosen;
}

void print_gpu() {
  cudaDeviceProp gpu{};
  check(cudaGetDeviceProperties(&gpu, 0), "querying the GPU");
  std::cout << gpu.name << " (" << gpu.major << '.' << gpu.minor << "), built with CUDA " << CUDART_VERSION / 1000
            << '.' << CUDART_VERSION % 1000 / 10 << '\n';
}

ExitStatus run(const Check& kernel, const Runner& runner, const Scale& scale) {
  const std::string title = kernel.name + ", " + scale.name;
  const std::vector<Case> cases = scale.cases(kernel.element_bytes);
  for (const Case& c : cases) {
    try {
      runner(c);
    } catch (const std::runtime_error& error) {
      const bool skip = scale.needs_much_memory && dynamic_cast<const OutOfMemory*>(&error) != nullptr;
      std::cout << (skip ? "skipped " : "FAILED  ") << title << " (" << describe(c) << "): " << error.what() << '\n';
      return skip ? skipped : failed;
    }
  }
  std::cout << "ok      " << title << " (cases: " << cases.size() << ")\n";
  return passed;
}

ExitStatus run_all(const std::vector<Check>& checks, const std::vector<Scale>& scales) {
  print_gpu();
  std::set<ExitStatus> seen;
  for (const Check& kernel : checks) {
    const Runner runner = kernel.prepare();
    for (const Scale& scale : scales) { seen.insert(run(kernel, runner, scale)); }
  }
  if (seen.count(failed) != 0) { return failed; }
  return seen.count(passed) != 0 ? passed : skipped;
}

ExitStatus run_command(std::set<std::string> words) {
  const std::vector<Scale> all_scales = {
      {"small", small_cases, false}, {"large", large_cases, false}, {"huge", huge_cases, true}};
  const std::vector<Check> checks = choose(all_checks(), &Check::group, words);
  const std::vector<Scale> scales = choose(all_scales, &Scale::name, words);
  if (!words.empty()) {
    std::cerr << "unknown argument '" << *words.begin()
              << "'; the groups are vector_add, half2, atomics and simd, and the scales small, "
                 "large and huge\n";
    return bad_argument;
  }
  return run_all(checks, scales);
}

}  // namespace
}  // namespace verify

int main(int argc, char** argv) {
  try {
    return verify::run_command({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cout << "FAILED  " << error.what() << '\n';
    return verify::failed;
  }
}
