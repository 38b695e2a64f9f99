# Messages to the user. CMake leaves a line alone if it starts with a space; otherwise it would
# wrap paths and commands, so that they could be neither searched for nor pasted.
include_guard(GLOBAL)

function(_cuda_arch_auto_fail text)
  string(REPLACE "\n" "\n   " text "${text}")
  message(FATAL_ERROR " CudaArchAuto: ${text}")
endfunction()

function(_cuda_arch_auto_warn text)
  string(REPLACE "\n" "\n   " text "${text}")
  message(WARNING " CudaArchAuto: ${text}")
endfunction()

function(_cuda_arch_auto_say text)
  message(STATUS "CudaArchAuto: ${text}")
endfunction()
