# What fixes the toolkit and the compilers: the user's pins, and the build tree's earlier choice.
_cuda_arch_auto_use(
  decide/VersionRange gather/settings/HostPins gather/settings/Inputs support/Files support/Record
  support/Text
)

# The record has:
#   names, path.<name>    the pins that name a toolkit by its compiler or directory
#   versions, range.*     the pin that names releases, as typed and as a range
#   clang                 the CUDA compiler, if it is clang
#   arguments, launcher   what the pinned compiler's command has after and before it
#   host, host_name       the pinned host compiler, and what pins it
#   cxx                   the project's C++ compiler, or the one that CMake is going to pick
#   options               the CUDA flags that bear on the host compiler
#   is_enabled            whether CMake has identified the CUDA compiler, so that it cannot change
#   tree                  the nvcc that this build tree already uses
#   refusal
function(_cuda_arch_auto_pins pins)
  _cuda_arch_auto_tree_toolkit(tree is_enabled)
  _cuda_arch_auto_compiler_pins(compilers ${is_enabled})
  _cuda_arch_auto_toolkit_pins(toolkits)
  _cuda_arch_auto_host_pins(hosts "${compilers.arguments}" ${is_enabled})
  set(fields "")
  foreach(part IN ITEMS compilers toolkits hosts)
    foreach(field IN LISTS ${part}.fields)
      set(${field} "${${part}.${field}}")
    endforeach()
    list(APPEND fields ${${part}.fields})
  endforeach()
  set(names "${compilers.names}")
  list(APPEND names ${toolkits.names})
  set(refusal "${compilers.refusal}")
  _cuda_arch_auto_add_line(refusal "${toolkits.refusal}")
  _cuda_arch_auto_add_line(refusal "${hosts.refusal}")
  list(REMOVE_DUPLICATES fields)
  _cuda_arch_auto_return(${pins} ${fields} is_enabled tree)
endfunction()

# The part of _cuda_arch_auto_pins that comes from CMAKE_CUDA_COMPILER and CUDACXX.
function(_cuda_arch_auto_compiler_pins record is_enabled)
  _cuda_arch_auto_clear(names clang arguments launcher refusal)
  _cuda_arch_auto_users_value(compiler CMAKE_CUDA_COMPILER)
  set(command.CMAKE_CUDA_COMPILER "${compiler.value}")
  set(command.CUDACXX "$ENV{CUDACXX}")
  if(is_enabled)
    # The normal variable is CMake's own by now, and CMake reads CUDACXX only once.
    set(command.CMAKE_CUDA_COMPILER "${compiler.cached}")
    set(command.CUDACXX "")
    set(arguments "${CMAKE_CUDA_COMPILER_ARG1}")
    if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
      set(clang "${CMAKE_CUDA_COMPILER}")
    endif()
  endif()
  foreach(name IN ITEMS CMAKE_CUDA_COMPILER CUDACXX)
    _cuda_arch_auto_read_command(pinned "${command.${name}}")
    if(pinned.program STREQUAL "" AND NOT pinned.word STREQUAL "")
      set(refusal "${name} names a compiler that does not exist.\n  ${command.${name}}")
    elseif(pinned.program MATCHES "(^|[-/])clang[^/]*$")
      set(clang "${pinned.program}")
    elseif(NOT pinned.program STREQUAL "")
      list(APPEND names ${name})
      set(path.${name} "${pinned.program}")
    endif()
    if(NOT is_enabled AND "${arguments}${launcher}" STREQUAL "")
      set(arguments "${pinned.arguments}")
      set(launcher "${pinned.launcher}")
    endif()
  endforeach()
  list(TRANSFORM names PREPEND path. OUTPUT_VARIABLE paths)
  _cuda_arch_auto_return(${record} names ${paths} clang arguments launcher refusal)
endfunction()

# The part of _cuda_arch_auto_pins that names a toolkit's directory or release.
function(_cuda_arch_auto_toolkit_pins record)
  _cuda_arch_auto_clear(names versions refusal)
  _cuda_arch_auto_users_value(root CUDAToolkit_ROOT)
  if(root.value STREQUAL "")
    string(STRIP "$ENV{CUDAToolkit_ROOT}" root.value)
  endif()
  if(NOT root.value STREQUAL "")
    list(APPEND names CUDAToolkit_ROOT)
    _cuda_arch_auto_absolute(path.CUDAToolkit_ROOT "${root.value}")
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
  elseif(NOT toolkit STREQUAL "")
    list(APPEND names CUDA_ARCH_AUTO_TOOLKIT)
    _cuda_arch_auto_absolute(path.CUDA_ARCH_AUTO_TOOLKIT "${toolkit}")
    if(NOT EXISTS "${path.CUDA_ARCH_AUTO_TOOLKIT}")
      set(refusal "CUDA_ARCH_AUTO_TOOLKIT is neither a version nor a directory.\n  ${toolkit}")
      string(APPEND refusal "\nAllowed: 12, 12.4, 11.8...12.4, or a toolkit's directory.")
    endif()
  endif()
  if(NOT versions STREQUAL "" AND range.high VERSION_LESS_EQUAL range.low)
    set(
      refusal
      "CUDA_ARCH_AUTO_TOOLKIT is an empty range: put the lower release first.\n  ${toolkit}"
    )
  endif()
  list(TRANSFORM names PREPEND path. OUTPUT_VARIABLE paths)
  _cuda_arch_auto_return(${record} names ${paths} versions range.low range.high refusal)
endfunction()

# The nvcc that this build tree already uses, if any, and whether CUDA is enabled.
function(_cuda_arch_auto_tree_toolkit out enabled_out)
  set(tree "$CACHE{_CUDA_ARCH_AUTO_NVCC}")
  set(is_enabled FALSE)
  if(CMAKE_CUDA_COMPILER_LOADED)
    set(is_enabled TRUE)
    if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
      if(tree STREQUAL "")
        set(tree "${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}")
      endif()
    else()
      set(tree "${CMAKE_CUDA_COMPILER}")
    endif()
  endif()
  set(${out} "${tree}" PARENT_SCOPE)
  set(${enabled_out} ${is_enabled} PARENT_SCOPE)
endfunction()
