# What fixes the toolkit and the compilers: the user's pins, and the build tree's earlier choice.
_cuda_arch_auto_use(
  decide/VersionRange gather/settings/HostPins gather/settings/Inputs gather/settings/OwnValues
  gather/toolkit/Search gather/toolkit/Shadow support/Files support/Record support/Text
)

# The record has:
#   names, path.<name>    the pins that name a toolkit by its compiler or directory
#   parts                 the directories in CUDAToolkit_ROOT that have no nvcc
#   versions, range.*     the pin that names releases, as typed and as a range
#   clang                 the CUDA compiler, if it is clang
#   arguments, launcher   what the pinned compiler's command has after and before it
#   checked_launcher      the launcher that CMake is going to test the compiler with
#   is_enabled            whether CMake has identified the CUDA compiler, so that it cannot change
#   tree, shadow          the nvcc that this build tree already uses, and its shadow
#   refusal
# and the fields of _cuda_arch_auto_host_pins.
function(_cuda_arch_auto_pins pins)
  _cuda_arch_auto_tree_toolkit(in_use)
  _cuda_arch_auto_compiler_pins(compilers ${in_use.is_enabled})
  _cuda_arch_auto_toolkit_pins(toolkits compilers ${in_use.is_enabled})
  _cuda_arch_auto_host_pins(hosts "${compilers.arguments}" ${in_use.is_enabled})
  set(fields "")
  foreach(part IN ITEMS in_use compilers toolkits hosts)
    _cuda_arch_auto_unpack(${part})
    list(APPEND fields ${${part}.fields})
  endforeach()
  set(refusal "${compilers.refusal}")
  _cuda_arch_auto_add_line(refusal "${toolkits.refusal}")
  _cuda_arch_auto_add_line(refusal "${hosts.refusal}")
  list(REMOVE_DUPLICATES fields)
  _cuda_arch_auto_return(${pins} ${fields})
endfunction()

# The part of _cuda_arch_auto_pins that comes from CMAKE_CUDA_COMPILER or, as CMake has it, from
# CUDACXX if that is not set.
function(_cuda_arch_auto_compiler_pins record is_enabled)
  _cuda_arch_auto_clear(names clang refusal checked_launcher)
  _cuda_arch_auto_users_value(compiler CMAKE_CUDA_COMPILER)
  set(name CMAKE_CUDA_COMPILER)
  set(command "${compiler.value}")
  if(is_enabled)
    set(command "${compiler.cached}") # The normal variable is CMake's own by now.
  elseif(command STREQUAL "")
    set(name CUDACXX)
    set(command "$ENV{CUDACXX}")
  endif()
  _cuda_arch_auto_read_command(pinned "${command}")
  set(path.${name} "${pinned.program}")
  if(pinned.program STREQUAL "" AND NOT pinned.word STREQUAL "")
    set(refusal "${name} names a compiler that does not exist.\n  ${command}")
  elseif(pinned.program MATCHES "(^|[-/])clang[^/]*$")
    set(clang "${pinned.program}")
  elseif(NOT pinned.program STREQUAL "")
    set(names ${name})
  endif()
  set(arguments "${pinned.arguments}")
  set(launcher "${pinned.launcher}")
  if(is_enabled)
    set(arguments "${CMAKE_CUDA_COMPILER_ARG1}")
    set(launcher "")
    if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
      set(clang "${CMAKE_CUDA_COMPILER}")
    endif()
  elseif(NOT CMAKE_SCRIPT_MODE_FILE)
    set(checked_launcher "$ENV{CMAKE_CUDA_COMPILER_LAUNCHER}")
  endif()
  _cuda_arch_auto_return(
    ${record} names path.${name} clang arguments launcher checked_launcher refusal
  )
endfunction()

# The `path` in CUDAToolkit_ROOT that pins a toolkit, and its other directories as `parts`. If those
# have the runtime and none has nvcc, the compiler is searched for as usual.
function(_cuda_arch_auto_root_pin record)
  _cuda_arch_auto_clear(path parts)
  _cuda_arch_auto_users_value(root CUDAToolkit_ROOT)
  if(root.value STREQUAL "")
    _cuda_arch_auto_environment(root.value CUDAToolkit_ROOT)
    file(TO_CMAKE_PATH "${root.value}" root.value)
  endif()
  list(FILTER root.value INCLUDE REGEX "[^ \t]")
  foreach(directory IN LISTS root.value)
    _cuda_arch_auto_absolute(directory "${directory}")
    _cuda_arch_auto_nvcc_in(nvcc "${directory}")
    if(NOT nvcc)
      list(APPEND parts "${directory}")
    elseif(path STREQUAL "")
      set(path "${directory}")
    endif()
  endforeach()
  _cuda_arch_auto_first_file(header "${parts}" include/cuda_runtime.h include/cublas_v2.h)
  if(path STREQUAL "" AND parts AND NOT header)
    list(POP_FRONT parts path)
  endif()
  _cuda_arch_auto_return(${record} path parts)
endfunction()

# The part of _cuda_arch_auto_pins that names a toolkit's directory or release. Its `names` start
# with those of the record <compilers>.
function(_cuda_arch_auto_toolkit_pins record compilers is_enabled)
  _cuda_arch_auto_clear(names versions refusal)
  _cuda_arch_auto_root_pin(root)
  set(parts "${root.parts}")
  if(NOT root.path STREQUAL "")
    list(APPEND names CUDAToolkit_ROOT)
    set(path.CUDAToolkit_ROOT "${root.path}")
  endif()
  _cuda_arch_auto_flags(flags CUDA CUDAFLAGS)
  if("${${compilers}.arguments};${flags}" MATCHES "--cuda-path=([^;]+)" AND ${compilers}.clang)
    list(APPEND names --cuda-path)
    set(path.--cuda-path "${CMAKE_MATCH_1}")
  endif()
  # A find_package(CUDAToolkit) ahead of the include has made its targets already.
  _cuda_arch_auto_users_value(package CUDAToolkit_NVCC_EXECUTABLE)
  if(EXISTS "${package.cached}")
    list(APPEND names CUDAToolkit_NVCC_EXECUTABLE)
    set(path.CUDAToolkit_NVCC_EXECUTABLE "${package.cached}")
  endif()

  _cuda_arch_auto_input(toolkit TOOLKIT)
  _cuda_arch_auto_parse_range(range "${toolkit}")
  if(NOT range.low STREQUAL "")
    set(versions "${toolkit}")
    if(range.high VERSION_LESS_EQUAL range.low)
      set(
        refusal
        "CUDA_ARCH_AUTO_TOOLKIT is an empty range: put the lower release first.\n  ${toolkit}"
      )
    endif()
  elseif(NOT toolkit STREQUAL "")
    list(APPEND names CUDA_ARCH_AUTO_TOOLKIT)
    _cuda_arch_auto_absolute(path.CUDA_ARCH_AUTO_TOOLKIT "${toolkit}")
    if(NOT EXISTS "${path.CUDA_ARCH_AUTO_TOOLKIT}")
      set(refusal "CUDA_ARCH_AUTO_TOOLKIT is neither a version nor a directory.\n  ${toolkit}")
      string(APPEND refusal "\nAllowed: 12, 12.4, 11.8...12.4, or a toolkit's directory.")
    endif()
  endif()
  # FindCUDA's variable means nothing to other projects, so it yields to every other pin.
  _cuda_arch_auto_users_value(legacy CUDA_TOOLKIT_ROOT_DIR)
  if("${names}${${compilers}.names}${versions}" STREQUAL "" AND legacy.value AND NOT is_enabled)
    _cuda_arch_auto_absolute(path.CUDA_TOOLKIT_ROOT_DIR "${legacy.value}")
    _cuda_arch_auto_nvcc_in(nvcc "${path.CUDA_TOOLKIT_ROOT_DIR}")
    string(REGEX REPLACE ".+" CUDA_TOOLKIT_ROOT_DIR names "${nvcc}")
  endif()
  list(TRANSFORM names PREPEND path. OUTPUT_VARIABLE paths)
  list(PREPEND names ${${compilers}.names})
  _cuda_arch_auto_return(${record} names ${paths} parts versions range.low range.high refusal)
endfunction()

# The `tree`, `shadow` and `is_enabled` of _cuda_arch_auto_pins.
function(_cuda_arch_auto_tree_toolkit record)
  set(tree "$CACHE{_CUDA_ARCH_AUTO_NVCC}")
  set(is_enabled FALSE)
  set(shadow "")
  if(CMAKE_CUDA_COMPILER_LOADED)
    set(is_enabled TRUE)
    set(compiler "${CMAKE_CUDA_COMPILER}")
    if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
      set(compiler "${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}")
    endif()
    _cuda_arch_auto_shadow_of(shadow "${compiler}")
    if(tree STREQUAL "" OR NOT CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
      set(tree "${compiler}")
    endif()
  endif()
  if(NOT IS_SYMLINK "${shadow}/bin/nvcc")
    set(shadow "")
  endif()
  _cuda_arch_auto_return(${record} tree shadow is_enabled)
endfunction()
