# Runs CMake's Test module for the language in _cuda_arch_auto_language, unless its result is
# reused.

_cuda_arch_auto_was_reused(_cuda_arch_auto_is_reused ${_cuda_arch_auto_language})
if(_cuda_arch_auto_is_reused)
  set(CMAKE_${_cuda_arch_auto_language}_COMPILER_WORKS TRUE)
else()
  _cuda_arch_auto_record(${_cuda_arch_auto_language} start)
  if(_cuda_arch_auto_language MATCHES "CUDA" AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.24)
    if(NOT CMAKE_CUDA_COMPILER_FORCED)
      # CMake's module starts with this call too, and skips it once it has been made.
      include("${CMAKE_ROOT}/Modules/CMakeDetermineCompilerABI.cmake")
      cmake_determine_compiler_abi(CUDA "${CMAKE_ROOT}/Modules/CMakeCUDACompilerABI.cu")
      _cuda_arch_auto_replace_gpu_query()
    endif()
  endif()
  include(CMakeTest${_cuda_arch_auto_language}Compiler)
  _cuda_arch_auto_record(${_cuda_arch_auto_language} tested)
endif()
set_property(GLOBAL PROPERTY _cuda_arch_auto.untested.${_cuda_arch_auto_language} FALSE)

unset(_cuda_arch_auto_is_reused)
unset(_cuda_arch_auto_language)
