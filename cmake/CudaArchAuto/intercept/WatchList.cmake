# Getting control when CMAKE_CUDA_ARCHITECTURES is read. CMake reads it for every new target, and it
# takes the value that the watch leaves. So custom commands and the project's own arithmetic see a
# repaired list too. If the watch does nothing, the targets are still repaired at the end.
_cuda_arch_auto_use(gather/settings/OwnValues support/Notes)

function(_cuda_arch_auto_watch_list)
  variable_watch(CMAKE_CUDA_ARCHITECTURES _cuda_arch_auto_on_list)
endfunction()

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
