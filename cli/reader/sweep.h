// Finds a host file's GPU code in one forward pass, for members of compressed archives.
#pragma once

#include <cstdint>
#include <memory>

#include "sections.h"

namespace cuda_arch_auto {

std::unique_ptr<SectionReader> open_sweep(Input& input, FatbinReader& fatbins, std::uint64_t offset);

// For a file with no section table: every intact container from `offset` on.
Modules sweep_for_containers(Input& input, FatbinReader& fatbins, std::uint64_t offset);

}  // namespace cuda_arch_auto
