// How the stand-in tells `run` what it did: each call appends lines of JSON to one file.
#pragma once

namespace cuda_arch_auto {

inline constexpr const char* kJournalVariable = "_CUDA_ARCH_AUTO_JOURNAL";

// A line has these members:
//   decision   the stand-in's toolkit and list, in words
//   file       the source file, or else the output; empty for a file of CMake's own checks
//   changes    what was changed in the call, as phrases
//   lack       what the file now lacks, as a phrase; may be empty

}  // namespace cuda_arch_auto
