# The decision that holds in the current directory.
_cuda_arch_auto_use(support/Messages support/Record)

if(NOT CMAKE_SCRIPT_MODE_FILE)
  define_property(
    DIRECTORY
    PROPERTY _cuda_arch_auto_decision
    INHERITED
    BRIEF_DOCS "The key of CudaArchAuto's decision"
    FULL_DOCS "A directory without its own has its parent's, or else the first of the build."
  )
endif()

# The key that the decision is remembered under, after "decision."; empty if there is none yet.
function(_cuda_arch_auto_decision_key out)
  get_property(key DIRECTORY PROPERTY _cuda_arch_auto_decision)
  set(${out} "${key}" PARENT_SCOPE)
endfunction()

# The record of _cuda_arch_auto_resolve, and its `key`, for the public <command>.
function(_cuda_arch_auto_current decision command)
  _cuda_arch_auto_decision_key(key)
  if(NOT key)
    _cuda_arch_auto_fail(
      "${command} needs CUDA to be enabled.\nCall it after project(... CUDA) or enable_language(CUDA)."
    )
  endif()
  _cuda_arch_auto_recall(current "decision.${key}")
  _cuda_arch_auto_pass_on(${decision} current)
endfunction()
