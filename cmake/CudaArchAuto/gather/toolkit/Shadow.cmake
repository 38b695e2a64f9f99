# A shadow is a tree of links in the build directory that shows a toolkit in the layout of NVIDIA's
# installer. Through it nvcc, clang and CMake's own modules find every part, and no other toolkit's,
# whatever PATH is at build time.
_cuda_arch_auto_use(support/Files)

# Whether <toolkit> needs a shadow. Only nvcc itself, and CMake from 3.25 on, understand conda's
# layout and see through a wrapper.
function(_cuda_arch_auto_needs_shadow out toolkit is_clang is_wrapped)
  set(needs FALSE)
  if(CMAKE_HOST_WIN32)
    # Its layouts are all plain, and links take privileges.
  elseif(${toolkit}.kind MATCHES "^(scattered|wheel|hpc-sdk)$")
    set(needs TRUE)
  elseif(is_clang OR CMAKE_VERSION VERSION_LESS 3.25)
    if(is_wrapped OR NOT EXISTS "${${toolkit}.root}/include/cuda_runtime.h")
      set(needs TRUE)
    endif()
  endif()
  set(${out} ${needs} PARENT_SCOPE)
endfunction()

# The root of the shadow of <toolkit>, brought up to date. Its nvcc leads to <compiler>.
function(_cuda_arch_auto_shadow out toolkit compiler)
  _cuda_arch_auto_shadows_directory(shadows)
  string(SHA1 hash "${${toolkit}.nvcc}")
  string(SUBSTRING ${hash} 0 6 hash)
  set(root "${shadows}/cuda-${${toolkit}.version}-${hash}")
  set(${out} "${root}" PARENT_SCOPE)

  _cuda_arch_auto_stamp(
    stamp
    "${compiler}"
    "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/nvcc.profile.in"
    ${${toolkit}.bin_dirs}
    ${${toolkit}.include_dirs}
    ${${toolkit}.library_dirs}
  )
  set(earlier "")
  if(EXISTS "${root}/shadow.stamp")
    file(READ "${root}/shadow.stamp" earlier)
  endif()
  if(NOT stamp STREQUAL earlier)
    file(MAKE_DIRECTORY "${root}/bin" "${root}/lib64/stubs")
    _cuda_arch_auto_shadow_programs("${root}" ${toolkit} "${compiler}")
    _cuda_arch_auto_shadow_headers("${root}" ${toolkit})
    _cuda_arch_auto_shadow_libraries("${root}" ${toolkit})
    _cuda_arch_auto_write("${root}/shadow.stamp" "${stamp}")
  endif()
endfunction()

# Links into <directory> what has a name like <pattern> in the other directories. The first wins.
function(_cuda_arch_auto_link_all directory pattern)
  list(REVERSE ARGN)
  foreach(source IN LISTS ARGN)
    _cuda_arch_auto_glob(files "${source}" "*")
    list(FILTER files INCLUDE REGEX "/(${pattern})[^/]*$")
    foreach(file IN LISTS files)
      get_filename_component(name "${file}" NAME)
      if(EXISTS "${file}")
        file(CREATE_LINK "${file}" "${directory}/${name}" SYMBOLIC)
      endif()
    endforeach()
  endforeach()
endfunction()

function(_cuda_arch_auto_shadow_programs root toolkit compiler)
  set(tools "ptxas|nvlink|fatbinary|cudafe|bin2c|crt|__nvcc|tileiras|nvprune|nvdisasm|cuobjdump")
  _cuda_arch_auto_link_all(
    "${root}/bin" "${tools}|compute-sanitizer|cuda-memcheck" ${${toolkit}.bin_dirs}
  )
  file(CREATE_LINK "${compiler}" "${root}/bin/nvcc" SYMBOLIC)
  if(EXISTS "${${toolkit}.root}/nvvm/bin")
    file(CREATE_LINK "${${toolkit}.root}/nvvm" "${root}/nvvm" SYMBOLIC)
  else()
    file(MAKE_DIRECTORY "${root}/nvvm/bin")
    file(CREATE_LINK "${${toolkit}.cicc}" "${root}/nvvm/bin/cicc" SYMBOLIC RESULT ignored)
    file(CREATE_LINK "${${toolkit}.libdevice}" "${root}/nvvm/libdevice" SYMBOLIC RESULT ignored)
  endif()
  _cuda_arch_auto_link_all("${root}" extras "${${toolkit}.root}")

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

# In /usr/include only CUDA's own headers are taken, so that the others keep their place in the
# order.
function(_cuda_arch_auto_shadow_headers root toolkit)
  set(pattern "[^/]")
  if(${toolkit}.kind STREQUAL "scattered")
    string(
      JOIN "|"
      pattern
      "cu(da|b|Complex|fft|rand|solver|sparse|pti|file)|nv|npp|sm_[0-9]|crt|thrust|cccl|mma\\.h"
      "cooperative_groups|fatBinary|fatbinary"
      "(builtin|channel|common|device|driver|host|library|math|surface|texture|vector)_"
    )
  endif()
  set(directories "${${toolkit}.include_dirs}")
  list(FILTER directories EXCLUDE REGEX "/cccl$")
  file(MAKE_DIRECTORY "${root}/include")
  _cuda_arch_auto_link_all("${root}/include" "${pattern}" ${directories})
endfunction()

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
      file(CREATE_LINK "${library}" "${plain}" SYMBOLIC)
    endif()
  endforeach()
endfunction()
