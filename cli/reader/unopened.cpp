// Files that can hold GPU code and are not opened. Passing over one would pass a release unseen.
#include <algorithm>

#include "archives.h"
#include "bytes.h"
#include "host.h"

namespace cuda_arch_auto {
namespace {

using namespace std::string_view_literals;

struct Format {
  std::size_t offset;
  std::string_view signature;
  const char* name;
};

constexpr Format kFormats[] = {
    {0, "7z\xBC\xAF\x27\x1C"sv, "a 7-Zip archive"},
    {0, "Rar!\x1A\x07"sv, "a RAR archive"},
    {0, "MSCF\0\0\0\0"sv, "a cabinet"},
    {0, "\x04\x22\x4D\x18"sv, "an LZ4 file"},
    {0, "LZIP\x01"sv, "an lzip file"},
    {0, "hsqs"sv, "a SquashFS image"},
    {32, "SIF_MAGIC"sv, "a Singularity image"},
    {8, "AI\x02\0\0\0\0\0"sv, "an AppImage"},
};

// What conda's `constructor` and `makeself` write at the top of their shell scripts.
constexpr std::string_view kInstallerMarks[] = {"\n# Created by constructor",
                                                "\n# This script was generated using Makeself"};

constexpr std::string_view kPackages[] = {".whl",    ".conda",  ".deb",   ".rpm",     ".zip",     ".tgz",
                                          ".tar.gz", ".tar.xz", ".tar.z", ".tar.bz2", ".tar.zst", ".tar.lzma",
                                          ".msi",    ".iso",    ".cubin", ".fatbin"};

constexpr std::string_view kBinaries[] = {".so", ".a", ".o", ".dll", ".pyd", ".lib", ".exe"};

template <typename Suffixes>
bool has_suffix(const std::string& name, const Suffixes& suffixes) {
  const std::string lower = lower_case(name);
  return std::any_of(std::begin(suffixes), std::end(suffixes),
                     [&](std::string_view suffix) { return ends_with(lower, suffix); });
}

}  // namespace

bool is_named_as_code(const std::string& name) {
  const std::string file = name.substr(name.find_last_of("/\\!") + 1);
  return has_suffix(file, kPackages) || has_suffix(file, kBinaries) || file.find(".so.") != std::string::npos;
}

void refuse_unopened_format(std::string_view head) {
  const auto refuse = [](const char* what) {
    throw ReadError(std::string(what) + ", which is not opened: unpack it and inspect its files");
  };
  for (const Format& format : kFormats) {
    if (head.size() > format.offset && starts_with(head.substr(format.offset), format.signature)) {
      refuse(format.name);
    }
  }
  for (const std::string_view mark : kInstallerMarks) {
    if (starts_with(head, "#!") && head.find(mark) != std::string_view::npos) { refuse("an installer"); }
  }
}

void refuse_misnamed(std::string_view head, const std::string& name) {
  if (starts_with(head, "version https://git-lfs") && is_named_as_code(name)) {
    throw ReadError("only a Git LFS pointer to the file: run `git lfs pull`");
  }
  // macOS keeps a file's attributes in another whose name starts with "._".
  if (has_suffix(name, kPackages) && !starts_with(head, "\0\5\x16\7"sv)) {
    throw ReadError("named as a package or as GPU code, but damaged or of a format that is not read");
  }
}

}  // namespace cuda_arch_auto
