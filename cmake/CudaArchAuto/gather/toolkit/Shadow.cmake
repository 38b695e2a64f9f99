# A shadow is a tree of links that shows a toolkit in the layout of NVIDIA's installer. Through it
# nvcc, clang and CMake's own modules find every part, and no other toolkit's, whatever PATH is at
# build time. It lies in the user's cache, so that all build trees have the same command lines.
# Every change to it is one atomic step, since other configures and builds may be using it.
_cuda_arch_auto_use(gather/Cache platform/Platform support/Files support/Messages)

# Whether <toolkit> needs a shadow. Only nvcc itself, and CMake from 3.25 on, understand conda's
# layout and see through a wrapper.
function(_cuda_arch_auto_needs_shadow out toolkit is_clang)
  _cuda_arch_auto_platform(platform)
  set(${out} FALSE PARENT_SCOPE)
  if(${toolkit}.kind MATCHES "^(scattered|split|wheel|hpc-sdk)$")
    set(${out} ${platform.has_links} PARENT_SCOPE)
  elseif(is_clang OR CMAKE_VERSION VERSION_LESS 3.25)
    if(${toolkit}.wrapper OR NOT EXISTS "${${toolkit}.root}/include/cuda_runtime.h")
      set(${out} ${platform.has_links} PARENT_SCOPE)
    endif()
  endif()
endfunction()

# The root of a shadow of <toolkit>, brought up to date. Its nvcc leads to <compiler>. On a system
# without links it is the toolkit's own root.
function(_cuda_arch_auto_shadow out toolkit compiler)
  _cuda_arch_auto_platform(platform)
  if(NOT platform.has_links)
    set(${out} "${${toolkit}.root}" PARENT_SCOPE)
    return()
  endif()
  # Unlike machines can share a home directory.
  cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
  string(SHA1 hash "${${toolkit}.nvcc} ${compiler} ${${toolkit}.library_dirs} ${processor}")
  string(SUBSTRING ${hash} 0 10 hash)
  set(name "cuda-${${toolkit}.version}-${hash}")

  # CMake ignores a compiler's library directory below CMakeFiles/.
  set(root "${CMAKE_BINARY_DIR}/cuda-arch-auto-toolkits/${name}")
  _cuda_arch_auto_user_cache(cache)
  if(NOT cache STREQUAL "")
    string(RANDOM LENGTH 12 unique)
    file(CREATE_LINK . "${cache}/shadows/${unique}" SYMBOLIC RESULT status)
    file(REMOVE "${cache}/shadows/${unique}")
    if(status EQUAL 0)
      set(root "${cache}/shadows/${name}")
    endif()
  endif()
  _cuda_arch_auto_fill_shadow("${root}" ${toolkit} "${compiler}")
  set(${out} "${root}" PARENT_SCOPE)
endfunction()

# Brings the shadow at <root> up to date.
function(_cuda_arch_auto_fill_shadow root toolkit compiler)
  set(directories ${${toolkit}.bin_dirs} ${${toolkit}.include_dirs} ${${toolkit}.library_dirs})
  _cuda_arch_auto_stamp(stamp "${compiler}" "${${toolkit}.cicc}" ${directories})
  file(SHA1 "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" hash)
  string(APPEND stamp ${hash})
  set(earlier "")
  if(EXISTS "${root}/shadow.stamp")
    file(READ "${root}/shadow.stamp" earlier)
  endif()
  foreach(part IN ITEMS bin/nvcc bin/nvcc.profile include/cuda_runtime.h nvvm)
    if(NOT EXISTS "${root}/${part}")
      set(earlier "")
    endif()
  endforeach()
  if(NOT stamp STREQUAL earlier)
    _cuda_arch_auto_explain("linking the parts of ${${toolkit}.nvcc} into ${root}")
    file(MAKE_DIRECTORY "${root}/bin" "${root}/include" "${root}/lib64/stubs")
    _cuda_arch_auto_shadow_programs("${root}" ${toolkit} "${compiler}")
    _cuda_arch_auto_shadow_headers("${root}" ${toolkit})
    _cuda_arch_auto_shadow_libraries("${root}" ${toolkit})
    _cuda_arch_auto_write("${root}/shadow.stamp" "${stamp}")
  endif()
endfunction()

# The root of the shadow that the first of the paths after <out> lies in; empty if none does.
function(_cuda_arch_auto_shadow_of out)
  set(pattern "[^;]*/(shadows|cuda-arch-auto-toolkits)/cuda-[0-9.]+-[0-9a-f]+")
  string(REGEX MATCH "${pattern}" root "${ARGN}")
  set(${out} "${root}" PARENT_SCOPE)
endfunction()

# If this build tree's shadow was deleted, puts its compiler back, so that CMake finds it. The next
# decision fills in the rest.
function(_cuda_arch_auto_restore_shadow)
  _cuda_arch_auto_shadow_of(
    root "$CACHE{_CUDA_ARCH_AUTO_WROTE_CMAKE_CUDA_COMPILER}" "$CACHE{CMAKE_CUDA_COMPILER}"
    "$CACHE{CUDAToolkit_ROOT}"
  )
  set(compiler "$CACHE{_CUDA_ARCH_AUTO_WRAPPER}")
  if(compiler STREQUAL "")
    set(compiler "$CACHE{_CUDA_ARCH_AUTO_NVCC}")
  endif()
  set(is_safe TRUE)
  if(root STREQUAL "" OR EXISTS "${root}/bin/nvcc" OR NOT EXISTS "${compiler}")
    return()
  elseif(root MATCHES "^(.*)/shadows/[^/]*$")
    _cuda_arch_auto_private_cache(is_safe "${CMAKE_MATCH_1}")
  endif()
  if(is_safe)
    file(MAKE_DIRECTORY "${root}/bin")
    _cuda_arch_auto_link("${compiler}" "${root}/bin/nvcc")
  endif()
endfunction()

# Makes <link> lead to <file>, if that exists.
function(_cuda_arch_auto_link file link)
  get_filename_component(directory "${link}" DIRECTORY)
  string(RANDOM LENGTH 12 unique)
  if(EXISTS "${file}")
    file(CREATE_LINK "${file}" "${directory}/.${unique}" SYMBOLIC)
    file(RENAME "${directory}/.${unique}" "${link}")
  endif()
endfunction()

# Links into <directory> what has a name like <pattern> in the other directories. The first wins.
function(_cuda_arch_auto_link_all directory pattern)
  set(linked "")
  foreach(source IN LISTS ARGN)
    _cuda_arch_auto_glob(files "${source}" "*")
    list(FILTER files INCLUDE REGEX "/(${pattern})[^/]*$")
    foreach(file IN LISTS files)
      get_filename_component(name "${file}" NAME)
      if(EXISTS "${file}" AND NOT name IN_LIST linked)
        list(APPEND linked "${name}")
        _cuda_arch_auto_link("${file}" "${directory}/${name}")
      endif()
    endforeach()
  endforeach()
endfunction()

# Fills bin/ and nvvm/, and writes the profile that points nvcc at the shadow.
function(_cuda_arch_auto_shadow_programs root toolkit compiler)
  set(tools "ptxas|nvlink|fatbinary|cudafe|bin2c|crt|__nvcc|tileiras|nvprune|nvdisasm|cuobjdump")
  string(APPEND tools "|compute-sanitizer|cuda-memcheck|cu\\+\\+filt")
  _cuda_arch_auto_link_all("${root}/bin" "${tools}" ${${toolkit}.bin_dirs})
  _cuda_arch_auto_link("${compiler}" "${root}/bin/nvcc")
  if(NOT ${toolkit}.kind STREQUAL "scattered")
    _cuda_arch_auto_link("${${toolkit}.root}/nvvm" "${root}/nvvm")
  else()
    file(MAKE_DIRECTORY "${root}/nvvm/bin")
    _cuda_arch_auto_link("${${toolkit}.cicc}" "${root}/nvvm/bin/cicc")
    _cuda_arch_auto_link("${${toolkit}.libdevice}" "${root}/nvvm/libdevice")
  endif()
  _cuda_arch_auto_link_all("${root}" "extras|version\\." "${${toolkit}.root}")

  set(unless_cccl "#")
  if(${toolkit}.include_dirs MATCHES "/cccl(;|$)")
    set(unless_cccl "")
  endif()
  list(TRANSFORM ${toolkit}.library_dirs REPLACE ".+" "\"-L\\0\"" OUTPUT_VARIABLE originals)
  list(JOIN originals " " originals)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/nvcc.profile.in" profile)
  string(CONFIGURE "${profile}" profile @ONLY)
  _cuda_arch_auto_write("${root}/bin/nvcc.profile" "${profile}")
endfunction()

# Fills include/. From /usr/include it takes only CUDA's own headers, so that the others keep their order.
function(_cuda_arch_auto_shadow_headers root toolkit)
  set(pattern "[^/]")
  if(${toolkit}.kind STREQUAL "scattered")
    set(
      pattern
      "cu(da|b|Complex|fft|rand|solver|sparse|pti|file)|nv|npp|sm_[0-9]|crt|thrust|cccl|mma\\.h"
    )
    string(APPEND pattern "|cooperative_groups|fatBinary|fatbinary")
    string(
      APPEND pattern
      "|(builtin|channel|common|device|driver|host|library|math|surface|texture|vector)_"
    )
  endif()
  set(directories "${${toolkit}.include_dirs}")
  list(FILTER directories EXCLUDE REGEX "/cccl$")
  _cuda_arch_auto_link_all("${root}/include" "${pattern}" ${directories})
endfunction()

# Fills lib64/, and adds the names without a version that a linker looks for.
function(_cuda_arch_auto_shadow_libraries root toolkit)
  set(pattern "lib")
  if(${toolkit}.kind STREQUAL "scattered")
    set(
      pattern
      "lib(cu(dart|dadevrt|blas|fft|rand|solver|sparse|pti|file|libos)|npp|nv[rjJTpbvtf])"
    )
  endif()
  _cuda_arch_auto_link_all("${root}/lib64" "${pattern}" ${${toolkit}.library_dirs})
  _cuda_arch_auto_link_all("${root}/lib64/stubs" "lib(cuda|nvidia-ml)\\.so" ${${toolkit}.stub_dirs})
  _cuda_arch_auto_glob(versioned "${root}/lib64" "*.so.*")
  foreach(library IN LISTS versioned)
    string(REGEX REPLACE "\\.so\\.[^/]*$" ".so" plain "${library}")
    if(NOT EXISTS "${plain}")
      _cuda_arch_auto_link("${library}" "${plain}")
    endif()
  endforeach()
endfunction()
