#[[
cuda_arch_auto_target(<target> REQUIRES <feature>... [OPTIONAL])

Builds <target> for the architectures that have every <feature>. A fallback list is narrowed or raised, and a plain
target becomes the variant that a feature needs (90a for wgmma). A GPU that was seen or asked for and lacks a feature
stops the configure.

With OPTIONAL it builds for the GPUs that have the features, and leaves <target> out if there is none. Sets
CUDA_ARCH_AUTO_HAS_<FEATURE> to 1 or 0, as a variable and as a macro. Calls add up.
#]]
_cuda_arch_auto_use(commands/private/Arguments)

function(cuda_arch_auto_target target)
  _cuda_arch_auto_parse_arguments(cuda_arch_auto_target 1 OPTIONAL "" REQUIRES)
  _cuda_arch_auto_use(commands/private/Require)
  _cuda_arch_auto_built_target(target type cuda_arch_auto_target "${target}")
  set(kind required)
  if(arg_OPTIONAL)
    set(kind optional)
  endif()
  _cuda_arch_auto_require(macros cuda_arch_auto_target "${target}" ${kind} "${arg_REQUIRES}")
  _cuda_arch_auto_tell_caller(macros)
endfunction()
