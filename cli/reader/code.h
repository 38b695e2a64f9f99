// What the reader finds. These are facts only: what runs where is decided by the CMake modules.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace cuda_arch_auto {

enum class Kind { sass, ptx, lto, other };
enum class Variant { plain, architecture, family };
enum class Compression { none, lz4, zstd };

// Whether a number has the form of a compute capability: 86 for 8.6, 120 for 12.0.
inline bool is_architecture(unsigned number) { return number >= 10 && number <= 999; }

// One compiled form of a source file, such as its SASS for sm_90a.
struct Image {
  Kind kind = Kind::other;
  unsigned architecture = 0;
  Variant variant = Variant::plain;
  // The ISA version of PTX. For SASS, 1 and the cubin's ABI version.
  unsigned major = 0;
  unsigned minor = 0;
  Compression compression = Compression::none;
  // Whether it was compressed together with others, by `nvcc --concat`.
  bool is_concatenated = false;

  auto key() const { return std::tie(kind, architecture, variant, major, minor, compression, is_concatenated); }
  bool operator<(const Image& other) const { return key() < other.key(); }
};

// The images of one module, each with the number of times that it occurs there.
using CodeSet = std::map<Image, std::uint64_t>;

// Ascending: a module has the content of its fullest image.
enum class Content { nothing, functions, kernels };

enum class Linkage {
  whole,        // a source file compiled on its own
  relocatable,  // a source file compiled with -rdc
  linked,       // what the device linker made of the relocatable ones
};

// Modules that are alike in everything that bears on where they run.
struct ModuleGroup {
  CodeSet code;
  Linkage linkage = Linkage::whole;
  Content content = Content::nothing;
  std::uint64_t count = 0;
  // An object file or a kernel by which to recognise one of them; may be empty.
  std::string example;
  // Whether a pattern of --allow covers them.
  bool is_allowed = false;
};

// A program, library, object, static archive or file of device code.
struct Binary {
  std::string name;
  std::vector<ModuleGroup> groups;
  // The newest CUDA release that signed one of the cubins looked at, as 124 for 12.4; 0 if none
  // did.
  unsigned release = 0;
  bool is_program = false;
  // The file that loads this library, if it was reached in that way.
  std::string loaded_by;
};

}  // namespace cuda_arch_auto
