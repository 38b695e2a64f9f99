#[[
cuda_arch_auto_sources(<target> REQUIRES <feature>... SOURCES <file>...)

Adds files to <target> that are built only for its architectures with every <feature>, and left out if it has none. They
get the target's includes, definitions, options, standard and position independence, whenever those are set. With
separable compilation they join the device link, and the target's list is promoted to suit (90 becomes 90a).

Sets CUDA_ARCH_AUTO_HAS_<FEATURE> to 1 or 0, as a variable and as a macro. The files were built if it is 1 for every
<feature>.
#]]
_cuda_arch_auto_use(commands/private/Arguments)

function(cuda_arch_auto_sources target)
  _cuda_arch_auto_parse_arguments(cuda_arch_auto_sources 1 "" "" "REQUIRES;SOURCES")
  _cuda_arch_auto_use(commands/private/Require)
  if("${arg_SOURCES}" STREQUAL "")
    _cuda_arch_auto_fail("cuda_arch_auto_sources needs SOURCES <file>...")
  endif()
  _cuda_arch_auto_built_target(target type cuda_arch_auto_sources "${target}")
  if(type STREQUAL "OBJECT_LIBRARY")
    set(text "cuda_arch_auto_sources: the OBJECT library ${target} cannot pass on another's objects.")
    _cuda_arch_auto_fail("${text}\nMake it STATIC, or add the sources to the target that links it.")
  endif()
  _cuda_arch_auto_require(macros cuda_arch_auto_sources ${target} subset "${arg_REQUIRES}")
  if(NOT macros MATCHES "=0")
    # This library compiles the files. private/JoinSubsets.cmake completes it at the end of the configure.
    _cuda_arch_auto_property(subsets TARGET ${target} _cuda_arch_auto_subsets)
    list(LENGTH subsets count)
    add_library(${target}-subset${count} OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
    set_property(TARGET ${target} APPEND PROPERTY _cuda_arch_auto_subsets ${target}-subset${count})
  endif()
  _cuda_arch_auto_tell_caller(macros)
endfunction()
