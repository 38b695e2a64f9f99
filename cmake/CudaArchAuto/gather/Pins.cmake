# What fixes the toolkit and the compilers: the user's pins, and the build tree's earlier choice.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/../decide/Flags.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../decide/VersionRange.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../support/Files.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Inputs.cmake")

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
  _cuda_arch_auto_clear(names clang arguments launcher versions refusal)
  _cuda_arch_auto_tree_toolkit(tree is_enabled)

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

  _cuda_arch_auto_host_pins(hosts "${arguments}" ${is_enabled})
  foreach(field IN ITEMS host host_name cxx options)
    set(${field} "${hosts.${field}}")
  endforeach()
  if(refusal STREQUAL "")
    set(refusal "${hosts.refusal}")
  endif()
  list(TRANSFORM names PREPEND path. OUTPUT_VARIABLE paths)
  _cuda_arch_auto_return(
    ${pins}
    names ${paths} versions range.low range.high clang arguments launcher
    host host_name cxx options is_enabled tree refusal
  )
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

# Takes apart a compiler's <command>: a path, a list or a command line. The record has the `word`
# that names the compiler, the `program` (empty if it does not exist), `arguments` and `launcher`.
function(_cuda_arch_auto_read_command record command)
  string(STRIP "${command}" words)
  _cuda_arch_auto_clear(word launcher)
  if(NOT EXISTS "${words}" AND NOT words MATCHES ";")
    separate_arguments(words NATIVE_COMMAND "${words}")
  endif()
  if(words MATCHES "^([^;]*/)?s?ccache(\\.exe)?;")
    list(POP_FRONT words launcher)
  endif()
  if(NOT words STREQUAL "")
    list(POP_FRONT words word)
  endif()
  _cuda_arch_auto_program(program "${word}")
  list(JOIN words " " arguments)
  _cuda_arch_auto_return(${record} word program arguments launcher)
endfunction()

# The `host`, `host_name`, `cxx`, `options` and `refusal` of _cuda_arch_auto_pins.
function(_cuda_arch_auto_host_pins record arguments is_enabled)
  set(flags "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS_INIT}")
  if(DEFINED CMAKE_CUDA_FLAGS)
    set(flags "${CMAKE_CUDA_FLAGS}")
  endif()
  _cuda_arch_auto_host_flags(from_flags "${arguments} ${flags} $ENV{NVCC_APPEND_FLAGS}")
  set(options "${from_flags.options}")

  _cuda_arch_auto_users_value(own CMAKE_CUDA_HOST_COMPILER)
  set(names -ccbin CMAKE_CUDA_HOST_COMPILER CUDAHOSTCXX)
  set(value.-ccbin "${from_flags.host}")
  set(value.CMAKE_CUDA_HOST_COMPILER "${own.value}")
  set(value.CUDAHOSTCXX "$ENV{CUDAHOSTCXX}")
  set(value.tree "${CMAKE_CUDA_HOST_COMPILER}")
  if(is_enabled)
    set(names tree CMAKE_CUDA_HOST_COMPILER)
    set(value.CMAKE_CUDA_HOST_COMPILER "${own.cached}")
    if(value.tree STREQUAL "")
      set(value.tree "${from_flags.host}")
    endif()
  endif()

  _cuda_arch_auto_clear(host host_name refusal)
  foreach(name IN LISTS names)
    _cuda_arch_auto_read_command(pinned "${value.${name}}")
    get_filename_component(real "${pinned.program}" REALPATH)
    if(pinned.word STREQUAL "")
      continue()
    elseif(pinned.program STREQUAL "" AND name STREQUAL "tree")
      set(
        refusal
        "this build tree's host compiler is gone.\n  ${value.tree}\nConfigure with --fresh."
      )
    elseif(pinned.program STREQUAL "")
      set(refusal "${name} names a host compiler that does not exist.\n  ${value.${name}}")
    elseif(host STREQUAL "")
      set(host "${pinned.program}")
      set(host_name ${name})
      set(first_real "${real}")
    elseif(NOT real STREQUAL first_real AND host_name STREQUAL "tree")
      set(refusal "this build tree uses the host compiler ${host},")
      string(
        APPEND refusal
        " but ${name} is ${pinned.program}.\nTo change it, configure with --fresh."
      )
    elseif(NOT real STREQUAL first_real)
      set(refusal "two pins name different host compilers.\n  ${host_name}: ${host}")
      string(APPEND refusal "\n  ${name}: ${pinned.program}\nUnset one of them.")
    endif()
  endforeach()
  _cuda_arch_auto_project_cxx(cxx)
  _cuda_arch_auto_return(${record} host host_name cxx options refusal)
endfunction()

# The project's C++ compiler or, before C++ is enabled, the one that CMake is going to pick.
function(_cuda_arch_auto_project_cxx out)
  if(CMAKE_CXX_COMPILER MATCHES "ccache(\\.exe)?$")
    set(CMAKE_CXX_COMPILER "${CMAKE_CXX_COMPILER_ARG1}")
  endif()
  if(CMAKE_CROSSCOMPILING)
    _cuda_arch_auto_first_command(cxx CMAKE_CXX_COMPILER ENV{CXX} CMAKE_C_COMPILER)
  else()
    _cuda_arch_auto_first_command(cxx CMAKE_CXX_COMPILER ENV{CXX} c++ g++ cl clang++)
  endif()
  set(${out} "${cxx.program}" PARENT_SCOPE)
endfunction()

# _cuda_arch_auto_read_command for the first argument that leads to a program. Each is one of
# CMake's variables, an ENV{variable} or a program's name.
function(_cuda_arch_auto_first_command record)
  foreach(command IN LISTS ARGN)
    if(command MATCHES "^ENV{(.*)}$")
      set(command "$ENV{${CMAKE_MATCH_1}}")
    elseif(command MATCHES "^CMAKE_")
      set(command "${${command}}")
    endif()
    _cuda_arch_auto_read_command(first "${command}")
    if(NOT first.program STREQUAL "")
      break()
    endif()
  endforeach()
  _cuda_arch_auto_pass_on(${record} first)
endfunction()
