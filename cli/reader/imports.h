// What a program or shared library asks the system's loader for. The inputs must have a size.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input.h"

namespace cuda_arch_auto {

struct Imports {
  bool is_windows = false;
  bool is_program = false;
  // The processor and the size of a word. The loader passes over a library that has another.
  std::uint64_t machine = 0;
  bool is_64_bit = true;
  std::string soname;
  std::vector<std::string> needed;
  std::optional<std::string> rpath, runpath;
};

// Empty for anything but an ELF or PE program or shared library.
std::optional<Imports> read_imports(Input& input);

// Judges by the start of a file.
bool is_program(std::string_view head);

// glibc's ld.so.cache: the paths for each name, the preferred one first.
using LoaderCache = std::multimap<std::string, std::string>;
LoaderCache read_loader_cache(std::string_view bytes);

}  // namespace cuda_arch_auto
