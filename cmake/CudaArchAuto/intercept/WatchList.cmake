# Getting control when CMAKE_CUDA_ARCHITECTURES is read. CMake reads it for every new target, and it
# takes the value that the watch leaves. So custom commands and the project's own arithmetic see a
# repaired list too. If the watch does nothing, the targets are still repaired at the end.
_cuda_arch_auto_use(gather/settings/OwnValues support)

function(_cuda_arch_auto_on_list variable access value)
  _cuda_arch_auto_use(apply/ListVariable)
  _cuda_arch_auto_noted(is_repairing is_repairing)
  # No property of CMake's tells of the second use of a source directory.
  _cuda_arch_auto_note(directories "${CMAKE_CURRENT_BINARY_DIR}")
  if(NOT access MATCHES "READ")
    _cuda_arch_auto_note_published(${variable} "${value}" "${value}")
    _cuda_arch_auto_variable_written("${value}")
  elseif(is_repairing AND NOT value STREQUAL "")
    _cuda_arch_auto_repaired_variable(repaired "${value}")
    if(NOT repaired STREQUAL value)
      set(${variable} "${repaired}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Projects hand our list to CMake's cuda_select_nvcc_arch_flags, which stops at 10.0 and later. It
# gets 9.0 in their place, as it starts, and the repair then adds the GPU's own arch.
function(_cuda_arch_auto_on_select_flags variable access)
  _cuda_arch_auto_noted(is_repairing is_repairing)
  if(is_repairing AND access STREQUAL "REMOVED_ACCESS" AND CUDA_LIMIT_GPU_ARCHITECTURE)
    list(TRANSFORM CUDA_ARCH_LIST REPLACE "^[12][0-9]\\.[0-9]$" 9.0)
    set(CUDA_ARCH_LIST "${CUDA_ARCH_LIST}" PARENT_SCOPE)
  endif()
endfunction()
