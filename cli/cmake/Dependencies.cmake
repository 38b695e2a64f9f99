# The command's libraries: the system's where it has them, else a pinned commit built from source.
include(FetchContent)

# Adds the library's own build. None of its targets is built or installed unless ours need it.
# OPTIONS holds pairs of a name and a value.
function(_cli_fetch name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "REPOSITORY;COMMIT;SUBDIR" "OPTIONS")
  message(STATUS "${name} is not installed: fetching ${arg_REPOSITORY}")
  # SOURCE_SUBDIR names no folder, so that FetchContent only downloads: before CMake 3.28 it
  # cannot exclude what it adds from `all`.
  FetchContent_Declare(${name} GIT_REPOSITORY "${arg_REPOSITORY}" GIT_TAG "${arg_COMMIT}" SOURCE_SUBDIR download-only)
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR source BINARY_DIR binary)

  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.10)
  set(BUILD_SHARED_LIBS OFF)
  while(arg_OPTIONS)
    list(POP_FRONT arg_OPTIONS option value)
    set(${option} ${value})
  endwhile()
  add_subdirectory("${source}/${arg_SUBDIR}" "${binary}" EXCLUDE_FROM_ALL)
  set(fetched_source "${source}" PARENT_SCOPE)
endfunction()

# Defines cli::<name> for a C library. These have no CMake package on most systems, so they are
# found by HEADER and LIBRARY. TARGET and INCLUDE apply to the fetched source.
function(_cli_c_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;TARGET;INCLUDE" "LIBRARY;FETCH")
  add_library(cli::${name} INTERFACE IMPORTED)
  if(NOT CMAKE_DISABLE_FIND_PACKAGE_${name})
    find_path(${name}_INCLUDE_DIR "${arg_HEADER}")
    find_library(${name}_LIBRARY NAMES ${arg_LIBRARY})
    mark_as_advanced(${name}_INCLUDE_DIR ${name}_LIBRARY)
  endif()
  if(${name}_INCLUDE_DIR AND ${name}_LIBRARY)
    target_include_directories(cli::${name} INTERFACE "${${name}_INCLUDE_DIR}")
    target_link_libraries(cli::${name} INTERFACE "${${name}_LIBRARY}")
  else()
    _cli_fetch(${name} ${arg_FETCH})
    target_include_directories(cli::${name} INTERFACE "${fetched_source}/${arg_INCLUDE}")
    target_link_libraries(cli::${name} INTERFACE ${arg_TARGET})
  endif()
endfunction()

find_package(CLI11 2.1 QUIET)
if(NOT CLI11_FOUND)
  _cli_fetch(
    cli11
    REPOSITORY https://github.com/CLIUtils/CLI11.git
    COMMIT 37bb6edc5317e99af72ef48405e65d9ca5218861 # 2.6.2
  )
endif()

find_package(nlohmann_json 3.11 QUIET)
if(NOT nlohmann_json_FOUND)
  _cli_fetch(
    nlohmann_json
    REPOSITORY https://github.com/nlohmann/json.git
    COMMIT 9cca280a4d0ccf0c08f47a99aa71d1b0e52f8d03 # 3.11.3
    OPTIONS JSON_SystemInclude ON
  )
endif()

_cli_c_library(
  libuv
  HEADER uv.h
  LIBRARY uv libuv
  TARGET uv_a
  INCLUDE include
  FETCH
    REPOSITORY https://github.com/libuv/libuv.git
    COMMIT 1cfa32ff59c076ffb6ed735bbc8c18361558661f # 1.52.1
    OPTIONS LIBUV_BUILD_SHARED OFF
)
_cli_c_library(
  lz4
  HEADER lz4.h
  LIBRARY lz4 liblz4
  TARGET lz4_static
  INCLUDE lib
  FETCH
    REPOSITORY https://github.com/lz4/lz4.git
    COMMIT ebb370ca83af193212df4dcbadcc5d87bc0de2f0 # 1.10.0
    SUBDIR build/cmake
    OPTIONS LZ4_BUILD_CLI OFF
)
_cli_c_library(
  zstd
  HEADER zstd.h
  LIBRARY zstd libzstd
  TARGET libzstd_static
  INCLUDE lib
  FETCH
    REPOSITORY https://github.com/facebook/zstd.git
    COMMIT 794ea1b0afca0f020f4e57b6732332231fb23c70 # 1.5.6
    SUBDIR build/cmake
    OPTIONS ZSTD_BUILD_PROGRAMS OFF ZSTD_BUILD_SHARED OFF ZSTD_LEGACY_SUPPORT OFF
)

find_package(LibArchive 3.4 QUIET)
add_library(cli::libarchive INTERFACE IMPORTED)
if(LibArchive_FOUND)
  target_link_libraries(cli::libarchive INTERFACE LibArchive::LibArchive)
else()
  # Without zlib it would build, and then read no wheel.
  find_package(ZLIB REQUIRED)
  # It takes liblzma and libbz2 if they are installed, and our zstd, which may not be built yet.
  get_target_property(ZSTD_INCLUDE_DIR cli::zstd INTERFACE_INCLUDE_DIRECTORIES)
  set(ZSTD_LIBRARY cli::zstd)
  set(HAVE_LIBZSTD 1)
  set(HAVE_ZSTD_compressStream 1)
  set(HAVE_ZSTD_minCLevel 1)
  set(unused "")
  foreach(
    part
    IN
    ITEMS TEST TAR CPIO CAT UNZIP INSTALL WERROR OPENSSL LIBXML2 EXPAT LIBB2 LZ4
  )
    list(APPEND unused ENABLE_${part} OFF)
  endforeach()
  _cli_fetch(
    libarchive
    REPOSITORY https://github.com/libarchive/libarchive.git
    COMMIT 27cbc7827172698143e440801fc0ba39ccb4f1f5 # 3.8.9
    OPTIONS ${unused}
  )
  target_include_directories(cli::libarchive INTERFACE "${fetched_source}/libarchive")
  target_link_libraries(cli::libarchive INTERFACE archive_static)
endif()
