#[[
cuda_arch_auto_check(<variable>)

For projects where CUDA is optional. Sets <variable> to TRUE if enable_language(CUDA) would succeed with the present
inputs, and otherwise to FALSE, with the cause in <variable>_REASON. With TRUE it also sets CUDA_ARCH_AUTO_CACHE_ARGS,
for a superbuild that does not enable CUDA itself.
#]]
_cuda_arch_auto_use(apply/Apply apply/Variables gather/settings/Settings)

function(cuda_arch_auto_check)
  if(NOT ARGC EQUAL 1 OR "${ARGV0}" STREQUAL "")
    _cuda_arch_auto_fail("cuda_arch_auto_check takes one argument, the name of a variable.")
  endif()
  _cuda_arch_auto_settings(settings)
  _cuda_arch_auto_decide(decision settings)
  set(${ARGV0}_REASON "${decision.refusal}" PARENT_SCOPE)
  if(decision.refusal STREQUAL "")
    set(${ARGV0} TRUE PARENT_SCOPE)
    _cuda_arch_auto_cache_arguments(arguments decision)
    set(CUDA_ARCH_AUTO_CACHE_ARGS "${arguments}" PARENT_SCOPE)
  else()
    set(${ARGV0} FALSE PARENT_SCOPE)
    string(REPLACE "\n" "\n     " reason "${decision.refusal}")
    _cuda_arch_auto_say("CUDA cannot be enabled: ${reason}")
  endif()
endfunction()
