# Messages to the user. CMake leaves a line alone if it starts with a space; otherwise it would
# wrap paths and commands, so that they could be neither searched for nor pasted.

function(_cuda_arch_auto_fail text)
  if(CMAKE_VERSION VERSION_LESS 3.24 AND text MATCHES " --fresh")
    string(APPEND text "\nThis CMake has no --fresh: use a new build directory instead.")
  endif()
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

# Explains a step, for --log-level=VERBOSE and for the configure log of CMake 3.26 and later.
function(_cuda_arch_auto_explain text)
  message(VERBOSE "CudaArchAuto: ${text}")
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.26 AND NOT CMAKE_SCRIPT_MODE_FILE)
    message(CONFIGURE_LOG "CudaArchAuto: ${text}")
  endif()
endfunction()
