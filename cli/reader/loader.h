// Finds the libraries that a program loads when it starts, as ld.so and Windows would find them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cuda_arch_auto {

struct Library {
  // As the file that needs it spells it.
  std::string name;
  std::filesystem::path needed_by;
  // Empty if it was not found.
  std::filesystem::path path;
  // Whether it is one of the toolkit's stubs, which only serve for linking.
  bool is_stub = false;
};

struct Loaded {
  bool is_program = false;
  // Whether it is for Windows and this is Linux, or the other way round.
  bool is_foreign = false;
  // In the order of loading, each once.
  std::vector<Library> libraries;
};

// There are none unless `file` is a program or a shared library. Throws ReadError.
Loaded libraries_of(const std::filesystem::path& file);

}  // namespace cuda_arch_auto
