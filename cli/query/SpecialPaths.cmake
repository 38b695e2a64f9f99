# Modules that need not run on a GPU, because others serve it. Both functions take the <outcomes> of
# one binary's modules (see BinaryRuns.cmake) and their <archs>, each as ascending "80,90a".

include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/BinaryRuns.cmake")

# <outcomes> with `special` for each module that is a special path beside one that runs: it has only
# `a` and `f` archs, or the same archs from some later GPU on, as cuda_arch_auto_sources builds it.
function(_cuda_arch_auto_excuse_special_paths out outcomes archs gpu)
  set(running "")
  foreach(outcome own IN ZIP_LISTS outcomes archs)
    if(outcome MATCHES "^(sass|ptx)")
      string(APPEND running "${own};")
    endif()
  endforeach()
  string(REGEX REPLACE "[af]" "" running "${running}")
  set(result "")
  foreach(outcome own IN ZIP_LISTS outcomes archs)
    string(REGEX REPLACE "[af]" "" numbers "${own}")
    string(REGEX MATCH "^[0-9]+" lowest "${own}")
    if(running AND outcome MATCHES "^(variant|later-gpus|no-ptx)$")
      if(NOT own MATCHES "[0-9](,|$)" OR (lowest GREATER gpu AND running MATCHES ",${numbers};"))
        set(outcome special)
      endif()
    endif()
    list(APPEND result ${outcome})
  endforeach()
  set(${out} "${result}" PARENT_SCOPE)
endfunction()

# <outcomes> for one of NVIDIA's libraries, which runs or fails as a whole. Modules for three archs
# or more show which GPUs it supports: others can be left over from GPUs that it has dropped.
function(_cuda_arch_auto_as_nvidia_library out outcomes archs)
  set(general "")
  foreach(outcome own IN ZIP_LISTS outcomes archs)
    if(own MATCHES ",.*," AND NOT outcome STREQUAL "-")
      list(APPEND general ${outcome})
    endif()
  endforeach()
  if(NOT general)
    set(general "${outcomes}")
  endif()
  _cuda_arch_auto_best_outcome(best "${general}")
  string(REGEX REPLACE "^(sass|unlinked)$" supported best "${best}")
  string(REGEX REPLACE "^(variant|later-gpus|no-ptx)$" unsupported best "${best}")
  list(TRANSFORM outcomes REPLACE "^[a-z].*" "${best}")
  set(${out} "${outcomes}" PARENT_SCOPE)
endfunction()
