# Lists the GPU code in a binary.
add_library(
  cuda-arch-auto-reader
  STATIC
  allowed.cpp
  ar.cpp
  coff.cpp
  elf.cpp
  fatbin.cpp
  folder.cpp
  host.cpp
  imports.cpp
  input.cpp
  layers.cpp
  loader.cpp
  packed.cpp
  payload.cpp
  ptx.cpp
  reader.cpp
  sections.cpp
  sweep.cpp
  unopened.cpp
)
target_include_directories(cuda-arch-auto-reader PUBLIC ..)
target_link_libraries(
  cuda-arch-auto-reader
  PRIVATE cli::libarchive cli::libuv cli::lz4 cli::zstd nlohmann_json::nlohmann_json
)
