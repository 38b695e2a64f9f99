# Work that waits until the project has made all of its targets.
_cuda_arch_auto_use(apply/Review)

# Calls <function> once, at the end of the configure and before the targets are reviewed.
function(_cuda_arch_auto_at_end)
  get_property(is_deferred GLOBAL PROPERTY _cuda_arch_auto.at_end SET)
  if(NOT is_deferred)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _cuda_arch_auto_go_last)
    set_property(GLOBAL PROPERTY _cuda_arch_auto.at_end "")
  endif()
  set_property(GLOBAL APPEND PROPERTY _cuda_arch_auto.at_end ${ARGN})
endfunction()

# Lets the project's own deferred calls run first.
function(_cuda_arch_auto_go_last)
  cmake_language(DEFER CALL _cuda_arch_auto_finish)
endfunction()

function(_cuda_arch_auto_finish)
  get_property(functions GLOBAL PROPERTY _cuda_arch_auto.at_end)
  list(REMOVE_DUPLICATES functions)
  foreach(function IN LISTS functions)
    cmake_language(CALL ${function})
  endforeach()
  _cuda_arch_auto_review()
endfunction()
