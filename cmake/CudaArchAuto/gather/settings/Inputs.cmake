# The CUDA_ARCH_AUTO_* inputs.

# The environment variable <name>, or what it last was in a configure that succeeded.
function(_cuda_arch_auto_environment out name)
  set(value "$CACHE{_CUDA_ARCH_AUTO_ENV_${name}}")
  if(DEFINED ENV{${name}})
    string(STRIP "$ENV{${name}}" value)
    # What `cuda-arch-auto run` has set for other projects is not the user's own value.
    string(JSON ours ERROR_VARIABLE is_users GET "$ENV{_CUDA_ARCH_AUTO_SET}" ${name} 0)
    if(NOT is_users AND value STREQUAL ours)
      string(JSON value GET "$ENV{_CUDA_ARCH_AUTO_SET}" ${name} 1)
    endif()
    _cuda_arch_auto_note(environment ${name})
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# CUDA_ARCH_AUTO_<name>: the variable, else the environment's. Empty counts as unset.
function(_cuda_arch_auto_input out name)
  string(STRIP "${CUDA_ARCH_AUTO_${name}}" value)
  if(value STREQUAL "")
    _cuda_arch_auto_environment(value CUDA_ARCH_AUTO_${name})
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()
