// The lines that `run` ends with.
#pragma once

#include <filesystem>

#include "run/setup.h"

namespace cuda_arch_auto {

// `journal` is the file that nvcc/journal.h describes.
void print_summary(const Setup& setup, const std::filesystem::path& journal);

}  // namespace cuda_arch_auto
