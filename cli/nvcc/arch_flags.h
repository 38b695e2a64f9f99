// What a call of nvcc asks for, in the form that query/Nvcc.cmake reads.
#pragma once

#include <optional>
#include <string>

#include "nvcc/call.h"

namespace cuda_arch_auto {

struct ArchFlags {
  // many     the output holds any number of archs
  // one      the output is the code of one arch, as with -ptx
  // cubin    the same, and it is SASS alone
  // derived  the call takes one arch, and serves a later call, as with -E
  // lto      the same, for -dlto with -arch
  std::string mode;
  // One flag on each line: "sm_80" for -arch alone, else "compute_80:sm_86" for each code.
  std::string lines;
};

// Nothing if the flags are malformed, which is for nvcc to report.
std::optional<ArchFlags> arch_flags_of(const Call& call);

}  // namespace cuda_arch_auto
