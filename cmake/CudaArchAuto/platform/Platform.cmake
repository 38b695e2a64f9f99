# What differs between the systems that CMake runs on. No other file asks which one this is.

# The record has:
#   name                         posix or windows
#   exe                          the suffix of programs
#   path_separator               what sets apart the directories in PATH
#   shell                        the program that runs sh scripts; empty if there is none
#   has_links, has_run_paths     whether symbolic links, and run paths in programs, can be used
#   home, cache_home             the user's directories; empty if they are not set
#   default_toolkit              where the system's default toolkit would be; may be empty
#   system, toolkit_patterns     a directory, and globs below it for where toolkits get installed
#   places                       those places, in words
#   host_patterns, host_names    globs there for folders of host compilers; their names, best first
#   default_host                 the host compiler that nvcc looks for on PATH
#   program_flags                what a compiler like GCC needs to build a helper program
function(_cuda_arch_auto_platform platform)
  _cuda_arch_auto_clear(exe system shell default_toolkit host_patterns)
  if(CMAKE_HOST_WIN32)
    set(name windows)
    set(exe .exe)
    set(path_separator ";")
    set(has_links FALSE) # They take privileges.
    set(has_run_paths FALSE)
    file(TO_CMAKE_PATH "$ENV{USERPROFILE}" home)
    file(TO_CMAKE_PATH "$ENV{LOCALAPPDATA}" cache_home)
    file(TO_CMAKE_PATH "$ENV{ProgramFiles}" system)
    set(toolkit_patterns "NVIDIA GPU Computing Toolkit/CUDA/v*")
    set(places "${system}/NVIDIA GPU Computing Toolkit")
    # nvcc gives cl.exe its environment, but CMake links only in a developer prompt.
    if(CMAKE_SCRIPT_MODE_FILE OR DEFINED ENV{LIB})
      set(tools "Microsoft Visual Studio/*/*/VC/Tools/MSVC/*/bin/Hostx64/x64")
      set(host_patterns "${tools}" "../Program Files (x86)/${tools}")
    endif()
    set(host_names "cl\\.exe") # nvcc works with no other.
    set(default_host cl)
    set(program_flags -static)
  else()
    set(name posix)
    set(path_separator ":")
    set(shell /bin/sh)
    set(has_links TRUE)
    set(has_run_paths TRUE)
    string(REGEX MATCH "^/.*" home "$ENV{HOME}")
    string(REGEX REPLACE ".+" "\\0/.cache" cache_home "${home}")
    if("$ENV{XDG_CACHE_HOME}" MATCHES "^/")
      set(cache_home "$ENV{XDG_CACHE_HOME}")
    endif()
    set(default_toolkit /usr/local/cuda)
    set(toolkit_patterns "usr/local/cuda-*" "opt/cuda*" usr/lib/nvidia-cuda-toolkit)
    list(APPEND toolkit_patterns "opt/nvidia/hpc_sdk/*/[0-9]*" opt/conda "opt/conda/envs/*")
    set(places "the usual places of installers and distributions, the HPC SDK")
    set(host_patterns "opt/rh/*toolset-*/root/usr/bin")
    cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
    set(host_names "${processor}-conda[^/]*-g\\+\\+" "g\\+\\+" "g\\+\\+-?[0-9][0-9.]*")
    list(APPEND host_names "clang\\+\\+" "clang\\+\\+-?[0-9][0-9.]*")
    set(default_host gcc)
    set(program_flags -std=c++11 -ldl)
  endif()
  set(fields "name;exe;path_separator;shell;has_links;has_run_paths;home;cache_home;default_toolkit;system;places")
  _cuda_arch_auto_return(${platform} ${fields} toolkit_patterns host_patterns host_names default_host program_flags)
endfunction()
