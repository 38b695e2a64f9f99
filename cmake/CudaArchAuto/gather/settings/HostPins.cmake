# What fixes the host compiler, and reading the commands that name compilers.
_cuda_arch_auto_use(
  gather/settings/Inputs gather/settings/OwnValues gather/toolkit/HostCompilers platform/Platform
  support/Files support/Record
)

# The record has:
#   host, host_name   the pinned host compiler, and what pins it: -ccbin stands for any flags
#   cxx, link_flags   the project's C++ compiler, or the one that CMake will pick, and its flags
#   options           the CUDA flags that bear on the host compiler
#   warnings, refusal
function(_cuda_arch_auto_host_pins record arguments is_enabled)
  _cuda_arch_auto_clear(host host_name warnings refusal)
  _cuda_arch_auto_flags(flags CUDA CUDAFLAGS)
  separate_arguments(before NATIVE_COMMAND "$ENV{NVCC_PREPEND_FLAGS} ${arguments}")
  separate_arguments(after NATIVE_COMMAND "$ENV{NVCC_APPEND_FLAGS}")
  _cuda_arch_auto_read_host_flags(early "${before}")
  _cuda_arch_auto_read_host_flags(late "${flags};${after}")
  set(options "${early.options}")
  list(APPEND options ${late.options})
  _cuda_arch_auto_project_cxx(cxx)
  _cuda_arch_auto_flags(link_flags CXX CXXFLAGS)
  _cuda_arch_auto_flags(linker_flags EXE_LINKER LDFLAGS)
  list(APPEND link_flags ${linker_flags})

  # The first of these wins. nvcc takes the last -ccbin, and CMake lets CUDAHOSTCXX replace its own
  # variable.
  _cuda_arch_auto_users_value(own CMAKE_CUDA_HOST_COMPILER)
  set(names late CUDAHOSTCXX CMAKE_CUDA_HOST_COMPILER CUDA_HOST_COMPILER)
  _cuda_arch_auto_visual_studio_cl(value.MSBuild)
  if(value.MSBuild)
    set(names late MSBuild)
    set(own.cached "") # CMake ignores it there, and says so.
  elseif(is_enabled)
    set(names late tree)
  endif()
  set(value.late "${late.host}")
  set(value.tree "${CMAKE_CUDA_HOST_COMPILER}")
  set(value.CUDAHOSTCXX "$ENV{CUDAHOSTCXX}")
  set(value.CMAKE_CUDA_HOST_COMPILER "${own.value}")
  _cuda_arch_auto_findcuda_host(value.CUDA_HOST_COMPILER)
  set(value.early "${early.host}")
  set(value.NVCC_CCBIN "$ENV{NVCC_CCBIN}")
  foreach(name IN LISTS names ITEMS early NVCC_CCBIN)
    if(host_name STREQUAL "" AND value.${name} MATCHES "[^ \t]")
      string(REGEX REPLACE "^(late|early)$" -ccbin host_name ${name})
      set(value "${value.${name}}")
      _cuda_arch_auto_host_program_in(host "${value}")
    endif()
  endforeach()

  _cuda_arch_auto_environment(overruling CUDAHOSTCXX)
  _cuda_arch_auto_host_program_in(cached "${own.cached}")
  get_filename_component(cached_file "${cached}" REALPATH)
  get_filename_component(host_file "${host}" REALPATH)
  if(host STREQUAL "" AND host_name STREQUAL "tree")
    set(refusal "this build tree's host compiler is gone.\n  ${value}\nConfigure with --fresh.")
  elseif(host STREQUAL "" AND NOT host_name STREQUAL "")
    set(refusal "${host_name} names a host compiler that does not exist.\n  ${value}")
  elseif(own.cached STREQUAL "" OR cached_file STREQUAL host_file)
    # The cache entry has nothing else to say.
  elseif(host_name STREQUAL "tree" AND overruling STREQUAL "")
    set(refusal "this build tree uses the host compiler ${host}, but CMAKE_CUDA_HOST_COMPILER is")
    string(APPEND refusal " ${own.cached}.\nTo change it, configure with --fresh.")
  elseif(is_enabled AND host_name STREQUAL "")
    # Only a warning, since projects set the entry too late, and build all the same.
    get_filename_component(default_file "${cxx}" REALPATH)
    if(NOT cached_file STREQUAL default_file)
      set(warnings "CMAKE_CUDA_HOST_COMPILER is ${own.cached}, but this build tree keeps nvcc's")
      string(APPEND warnings " default. To change it, configure with --fresh.")
    endif()
  elseif(host_name MATCHES "^(-ccbin|CUDAHOSTCXX)$")
    set(warnings "${host_name} overrules CMAKE_CUDA_HOST_COMPILER, which is ${own.cached}.")
  endif()
  if(CMAKE_CROSSCOMPILING AND cxx STREQUAL "")
    set(cxx "${host}") # nvcc picks the target's files by the compiler that it is offered.
  endif()
  _cuda_arch_auto_return(${record} host host_name cxx link_flags options warnings refusal)
endfunction()

# The host compiler in <value>: a command, or a directory in which nvcc looks for one.
function(_cuda_arch_auto_host_program_in out value)
  _cuda_arch_auto_read_command(command "${value}")
  if(IS_DIRECTORY "${command.program}")
    _cuda_arch_auto_first_file(command.program "${command.program}" cl.exe g++ gcc)
  endif()
  set(${out} "${command.program}" PARENT_SCOPE)
endfunction()

# FindCUDA's CUDA_HOST_COMPILER, unless it is that module's default: the project's own compiler.
function(_cuda_arch_auto_findcuda_host out)
  _cuda_arch_auto_users_value(own CUDA_HOST_COMPILER)
  _cuda_arch_auto_host_program_in(host "${own.value}")
  get_filename_component(file "${host}" REALPATH)
  foreach(language IN ITEMS C CXX)
    get_filename_component(default "${CMAKE_${language}_COMPILER}" REALPATH)
    if(file STREQUAL default)
      set(host "")
    endif()
  endforeach()
  set(${out} "${host}" PARENT_SCOPE)
endfunction()

# CMAKE_<kind>_FLAGS as a list or, before it is set, what CMake will make it from <variable>.
function(_cuda_arch_auto_flags out kind variable)
  set(flags "$ENV{${variable}} ${CMAKE_${kind}_FLAGS_INIT}")
  if(DEFINED CMAKE_${kind}_FLAGS)
    set(flags "${CMAKE_${kind}_FLAGS}")
  endif()
  separate_arguments(flags NATIVE_COMMAND "${flags}")
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# The `host` compiler that the list <flags> names, and the `options` that bear on whether one works.
# The others are left out of the trial, since they may need files that are yet to be generated.
function(_cuda_arch_auto_read_host_flags record flags)
  _cuda_arch_auto_clear(host options)
  set(valued "-ccbin|--compiler-bindir|-Xcompiler|--compiler-options|--?std|-target-dir|-isystem")
  string(REGEX REPLACE ";(${valued});" ";\\1=" flags ";${flags}")
  string(REGEX REPLACE ";(-[DUI]);" ";\\1" flags "${flags}")
  foreach(word IN LISTS flags)
    if(word MATCHES "^(-ccbin|--compiler-bindir)=(.*)")
      set(host "${CMAKE_MATCH_2}")
    elseif(word MATCHES "[=, ]-W|-include")
      continue()
    elseif(word MATCHES "^((${valued})=|-[DUI].|--?allow-unsupported-compiler|-Wno-unknown-cuda)")
      list(APPEND options "${word}")
    endif()
  endforeach()
  _cuda_arch_auto_return(${record} host options)
endfunction()

# The project's C++ compiler or, before C++ is enabled, the one that CMake is going to pick.
function(_cuda_arch_auto_project_cxx out)
  _cuda_arch_auto_visual_studio_cl(defaults)
  if(CMAKE_CROSSCOMPILING)
    set(defaults "${CMAKE_C_COMPILER}")
  elseif(NOT defaults)
    # On Windows the order of PATH counts, and elsewhere that of the names.
    _cuda_arch_auto_platform(platform)
    set(defaults c++ g++ clang++)
    if(platform.name STREQUAL "windows")
      _cuda_arch_auto_path_directories(path)
      _cuda_arch_auto_first_file(defaults "${path}" c++.exe g++.exe cl.exe clang++.exe)
    endif()
  endif()
  # With a launcher in CXX, CMake takes that for the compiler, and the compiler for its argument.
  separate_arguments(known NATIVE_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
  list(PREPEND known ${CMAKE_CXX_COMPILER})
  foreach(command IN ITEMS "${known}" "$ENV{CXX}" ${defaults})
    _cuda_arch_auto_read_command(cxx "${command}")
    if(NOT cxx.program STREQUAL "")
      break()
    endif()
  endforeach()
  set(${out} "${cxx.program}" PARENT_SCOPE)
endfunction()

# Takes apart a compiler's <command>: a path, a list or a command line. The record has the `word`
# that names the compiler, the `program` (empty if it does not exist), the `arguments` after it, and
# the `launcher` before it, as a list. The compiler is the last word that is named like one.
function(_cuda_arch_auto_read_command record command)
  string(STRIP "${command}" words)
  if(NOT EXISTS "${words}" AND NOT EXISTS "${words}.exe" AND NOT words MATCHES ";")
    separate_arguments(words NATIVE_COMMAND "${words}")
  endif()
  _cuda_arch_auto_clear(word launcher arguments)
  set(compiler "(\\+\\+|cc|CC|clang|cl|ic[px]+c?)(-[^/]*)?(\\.exe)?$")
  foreach(item IN LISTS words)
    _cuda_arch_auto_program(program "${item}")
    if(
      word STREQUAL ""
      OR (program MATCHES "${compiler}" AND NOT IS_DIRECTORY "${program}")
      AND NOT arguments MATCHES "-ccbin$|-bindir$"
    )
      list(APPEND launcher ${word} ${arguments})
      set(word "${item}")
      set(arguments "")
    else()
      list(APPEND arguments "${item}")
    endif()
  endforeach()
  if(word MATCHES "ccache(\\.exe)?$" AND NOT arguments STREQUAL "")
    set(launcher "${word}")
    list(POP_FRONT arguments word)
  endif()
  _cuda_arch_auto_program(program "${word}")
  list(JOIN arguments " " arguments)
  _cuda_arch_auto_return(${record} word program arguments launcher)
endfunction()
