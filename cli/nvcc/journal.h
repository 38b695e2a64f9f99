// How the stand-in tells `run` what it did: each call appends a line of JSON to one file.
#pragma once

#include "command/json.h"

namespace cuda_arch_auto {

// It names the file.
inline constexpr const char* kJournalVariable = "_CUDA_ARCH_AUTO_JOURNAL";

// False if the build is not under `run`. The entry has these members:
//   decision   the stand-in's toolkit and list, in words
//   file       the source file, or else the output; empty for a file of the build system's own
//   checks changes    what was changed in the call, as phrases lack       what the file now lacks,
//   as a phrase; may be empty
bool append_to_journal(const Json& entry);

}  // namespace cuda_arch_auto
