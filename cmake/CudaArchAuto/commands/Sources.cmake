#[[
cuda_arch_auto_sources(<target> REQUIRES <feature>... SOURCES <file>...)

Adds files to <target> that are built only for its architectures with every <feature>, and left out
if it has none. They get the target's includes, definitions, options, standard and position
independence, whenever those are set. With separable compilation they join the device link, and the
target's list is promoted to suit (90 becomes 90a).

Sets CUDA_ARCH_AUTO_HAS_<FEATURE> to 1 or 0, as a variable and as a macro. The files were built if
it is 1 for every <feature>.
#]]
_cuda_arch_auto_use(commands/private/Arguments support/Messages)

function(cuda_arch_auto_sources target)
  _cuda_arch_auto_parse_arguments(cuda_arch_auto_sources 1 "" "" "REQUIRES;SOURCES")
  _cuda_arch_auto_use(commands/private/Require)
  if("${arg_SOURCES}" STREQUAL "")
    _cuda_arch_auto_fail("cuda_arch_auto_sources needs SOURCES <file>...")
  endif()
  _cuda_arch_auto_require(macros cuda_arch_auto_sources "${target}" subset "${arg_REQUIRES}")
  if(NOT macros MATCHES "=0")
    _cuda_arch_auto_add_subset("${target}" "${arg_SOURCES}")
  endif()
  _cuda_arch_auto_tell_caller(macros)
endfunction()
