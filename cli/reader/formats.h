// The formats that hold GPU code directly. Each is_*() judges by the first kHeadSize bytes.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "code.h"
#include "fatbin.h"
#include "input.h"

namespace cuda_arch_auto {

inline constexpr std::size_t kHeadSize = 512;

// A host file or a cubin.
bool is_elf(std::string_view head);
Modules read_elf(Input& input, FatbinReader& fatbins);

// A Windows program or library. One that starts like it and is not has no modules.
bool is_pe(std::string_view head);
Modules read_pe(Input& input, FatbinReader& fatbins);

// A Windows object file.
bool is_coff(std::string_view head);
Modules read_coff(Input& input, FatbinReader& fatbins);

// Empty if the input is not PTX.
std::optional<Image> read_ptx(Input& input);

}  // namespace cuda_arch_auto
