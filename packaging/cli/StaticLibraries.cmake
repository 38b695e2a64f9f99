# For the wheel, whose programs load nothing but the C library. The command's dependencies are then
# found as static libraries alone, so that one which the system has only as a shared one is fetched.
include(CheckCXXSourceCompiles)

if(MSVC)
  # Its import libraries have the same suffix as static ones.
  set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded)
  foreach(name IN ITEMS LibArchive libuv lz4 zstd)
    set(CMAKE_DISABLE_FIND_PACKAGE_${name} ON)
  endforeach()
  return()
endif()

set(CMAKE_FIND_LIBRARY_SUFFIXES "${CMAKE_STATIC_LIBRARY_SUFFIX}")
add_link_options(-static-libstdc++ -static-libgcc)
find_library(libuv_LIBRARY uv_a) # Debian's name for it.

# A static library does not say what it needs. These are what libarchive's readers may call.
find_package(Threads REQUIRED)
set(needed "")
foreach(
  name
  IN
  ITEMS nettle crypto b2 lzma zstd lz4 bz2 z
)
  find_library(static_${name} ${name})
  if(static_${name})
    list(APPEND needed "${static_${name}}")
  endif()
endforeach()
list(TRANSFORM needed REPLACE ".+" " \"\\0\"" OUTPUT_VARIABLE quoted)
string(CONCAT CMAKE_CXX_STANDARD_LIBRARIES ${quoted} " ${CMAKE_CXX_STANDARD_LIBRARIES}")
link_libraries(Threads::Threads ${CMAKE_DL_LIBS})

find_package(LibArchive QUIET)
if(LibArchive_FOUND)
  set(CMAKE_REQUIRED_LIBRARIES LibArchive::LibArchive ${needed} Threads::Threads ${CMAKE_DL_LIBS})
  check_cxx_source_compiles(
    "#include <archive.h>
    int main() { return archive_read_support_format_zip(0) + archive_read_support_filter_all(0); }"
    static_libarchive_links
  )
  unset(CMAKE_REQUIRED_LIBRARIES)
  if(NOT static_libarchive_links)
    set(CMAKE_DISABLE_FIND_PACKAGE_LibArchive ON)
    set(LibArchive_FOUND FALSE)
  endif()
endif()
