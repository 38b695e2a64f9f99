# What differs between the systems that CMake runs on. No other file asks which one this is.
_cuda_arch_auto_use(platform/Posix platform/Windows support)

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
  if(CMAKE_HOST_WIN32)
    _cuda_arch_auto_windows(facts)
  else()
    _cuda_arch_auto_posix(facts)
  endif()
  _cuda_arch_auto_pass_on(${platform} facts)
endfunction()
