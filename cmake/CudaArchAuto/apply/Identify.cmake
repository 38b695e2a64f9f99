# The steps that the modules in hooks/ take around CMake's identification of the CUDA compiler.
_cuda_arch_auto_use(apply/Current apply/Hooks gather/settings/Inputs support/Record)

# If a configure is killed between identifying the compiler and testing it, CMake would take the half
# that it has written for the whole.
function(_cuda_arch_auto_forget_untested_compiler)
  set(directory "${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}")
  if(EXISTS "${directory}/CudaArchAuto.untested")
    file(REMOVE "${directory}/CMakeCUDACompiler.cmake" "${directory}/CudaArchAuto.untested")
  endif()
endfunction()

# Chooses the compilers. Some releases of CMake reject `a` and `f` targets while they identify one,
# and each target costs time there, so until that is over the list is one plain number.
function(_cuda_arch_auto_before_identification)
  file(TOUCH "${CMAKE_PLATFORM_INFO_DIR}/CudaArchAuto.untested")
  if(CMAKE_GENERATOR MATCHES "^Visual Studio")
    # The generator picks the toolkit, so the decision has to wait.
    _cuda_arch_auto_users_value(own CMAKE_CUDA_ARCHITECTURES)
    _cuda_arch_auto_note_published(CMAKE_CUDA_ARCHITECTURES OFF "${own.normal}")
    set(CMAKE_CUDA_ARCHITECTURES OFF PARENT_SCOPE)
  else()
    _cuda_arch_auto_apply_here(identify)
    string(REGEX MATCH "^[0-9]+|OFF" plain "${results.CMAKE_CUDA_ARCHITECTURES}")
    set(CMAKE_CUDA_ARCHITECTURES "${plain}" PARENT_SCOPE)
  endif()
  # CMake would copy this into the cache, where it would pass for the user's own entry.
  set_property(GLOBAL PROPERTY _cuda_arch_auto.cudaarchs "$ENV{CUDAARCHS}")
  if(NOT "$ENV{CUDAARCHS}" STREQUAL "")
    unset(ENV{CUDAARCHS})
  endif()
endfunction()

function(_cuda_arch_auto_after_identification)
  get_property(list GLOBAL PROPERTY _cuda_arch_auto.cudaarchs)
  if(NOT list STREQUAL "")
    set(ENV{CUDAARCHS} "${list}")
  endif()
endfunction()

# A new build tree goes on to the compiler's test; one that is configured again has none.
function(_cuda_arch_auto_after_information)
  get_property(is_untested GLOBAL PROPERTY _cuda_arch_auto.untested.CUDA)
  if(is_untested)
    _cuda_arch_auto_set_hooks(ON)
  else()
    _cuda_arch_auto_apply_here(enabled)
  endif()
endfunction()

# CMake 3.24 and later run the program of their ABI test to list the GPUs, with no time-out. Without
# that program they skip the query, and the probe's answer takes its place.
function(_cuda_arch_auto_replace_gpu_query)
  file(REMOVE "${CMAKE_PLATFORM_INFO_DIR}/CMakeDetermineCompilerABI_CUDA.bin")
  _cuda_arch_auto_decision_key(key)
  _cuda_arch_auto_recall(decision "decision.${key}")
  if(decision.machine.probe)
    list(TRANSFORM decision.machine.gpus APPEND -real OUTPUT_VARIABLE native)
    set(CMAKE_CUDA_ARCHITECTURES_NATIVE "${native}" PARENT_SCOPE)
  endif()
endfunction()

function(_cuda_arch_auto_after_test)
  file(REMOVE "${CMAKE_PLATFORM_INFO_DIR}/CudaArchAuto.untested")
  if(CMAKE_GENERATOR MATCHES "^Visual Studio")
    _cuda_arch_auto_apply_here(enabled)
  else()
    _cuda_arch_auto_apply_here(identified)
  endif()
endfunction()
