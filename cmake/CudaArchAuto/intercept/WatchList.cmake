# Getting control when CMAKE_CUDA_ARCHITECTURES is read, as it is for each new target. Readers get what the watch
# leaves, so custom commands and the project's arithmetic see a repaired list. If not, the end still repairs targets.
_cuda_arch_auto_use(gather/settings/OwnValues)

function(_cuda_arch_auto_on_list variable access value)
  # A read that finds what the one before it left has nothing to do.
  get_cmake_property(settled _cuda_arch_auto.settled)
  if(access MATCHES "READ" AND settled STREQUAL "${access} ${CMAKE_CURRENT_BINARY_DIR} ${value}")
    return()
  endif()
  set(repaired "${value}")
  _cuda_arch_auto_use(apply/ListVariable)
  _cuda_arch_auto_noted(is_repairing is_repairing)
  # No property of CMake's tells of the second use of a source directory.
  _cuda_arch_auto_note(directories "${CMAKE_CURRENT_BINARY_DIR}")
  _cuda_arch_auto_original(original ${variable} "${value}")
  if(NOT access MATCHES "READ" AND NOT original STREQUAL value AND CMAKE_VERSION VERSION_GREATER_EQUAL 4.5)
    # Once it has enabled a language, that CMake sets each variable again. Our value is still ours.
  elseif(NOT access MATCHES "READ")
    _cuda_arch_auto_note_published(${variable} "${value}" "${value}")
    # Items that the project takes off the end of our repair stay off for now: it may loop until the list is empty.
    _cuda_arch_auto_noted(last "last.${CMAKE_CURRENT_BINARY_DIR}")
    string(FIND "${last}" "${value};" at)
    if(at EQUAL 0)
      _cuda_arch_auto_replace_notes("variable.${CMAKE_CURRENT_BINARY_DIR}.${value}" ${value})
    endif()
  elseif(is_repairing AND NOT value STREQUAL "")
    _cuda_arch_auto_repaired_variable(repaired "${value}")
    if(NOT repaired STREQUAL value)
      set(${variable} "${repaired}" PARENT_SCOPE)
    endif()
  endif()
  set_property(GLOBAL PROPERTY _cuda_arch_auto.settled "${access} ${CMAKE_CURRENT_BINARY_DIR} ${repaired}")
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
