#[[
cuda_arch_auto_check(<variable>)

For projects where CUDA is optional. Sets <variable> to TRUE if enable_language(CUDA) would succeed
with the present inputs, and otherwise to FALSE, with the cause in <variable>_REASON.
#]]
_cuda_arch_auto_use(support/Messages)

function(cuda_arch_auto_check)
  if(NOT ARGC EQUAL 1 OR "${ARGV0}" STREQUAL "")
    _cuda_arch_auto_fail("cuda_arch_auto_check takes one argument, the name of a variable.")
  endif()
  _cuda_arch_auto_use(apply/Apply)
  _cuda_arch_auto_decide(decision)
  set(${ARGV0}_REASON "${decision.refusal}" PARENT_SCOPE)
  if(decision.refusal STREQUAL "")
    set(${ARGV0} TRUE PARENT_SCOPE)
  else()
    set(${ARGV0} FALSE PARENT_SCOPE)
    string(REPLACE "\n" "\n     " reason "${decision.refusal}")
    _cuda_arch_auto_say("CUDA cannot be enabled: ${reason}")
  endif()
endfunction()
