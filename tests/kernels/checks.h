// Every kernel, paired with its data and its host reference.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "cases.h"

namespace verify {

// Runs one case on the GPU, and throws if the result is wrong.
using Runner = std::function<void(const Case&)>;

struct Check {
  std::string group;
  std::string name;
  std::size_t element_bytes;
  Runner (*prepare)();  // draws the data; only called for the checks that were asked for
};

std::vector<Check> all_checks();

}  // namespace verify
