# Each example is a project of its own. This file builds them all as part of the main one.

# Adds the example in <directory>, if the toolkit has each component named after it. Otherwise a
# skipped test takes its place, so that it does not vanish from ctest's summary.
function(_cuda_arch_auto_add_example directory)
  foreach(component IN LISTS ARGN)
    if(NOT component IN_LIST CUDA_ARCH_AUTO_TOOLKIT_COMPONENTS)
      set(notice "Example ${directory} is left out: this toolkit has no ${component}")
      message(STATUS "${notice}")
      add_test(NAME examples.${directory} COMMAND "${CMAKE_COMMAND}" -E echo "${notice}")
      set_tests_properties(examples.${directory} PROPERTIES SKIP_REGULAR_EXPRESSION "left out")
      return()
    endif()
  endforeach()
  add_subdirectory(${directory})
endfunction()

_cuda_arch_auto_add_example(minimal)
_cuda_arch_auto_add_example(device-query)
_cuda_arch_auto_add_example(assert-printf)
_cuda_arch_auto_add_example(managed-memory)
_cuda_arch_auto_add_example(cufft-nvtx cufft nvtx)
_cuda_arch_auto_add_example(thrust-sort thrust)
_cuda_arch_auto_add_example(tiled-matmul)
_cuda_arch_auto_add_example(planted-race)
_cuda_arch_auto_add_example(hopper-wgmma)
_cuda_arch_auto_add_example(fleet)
