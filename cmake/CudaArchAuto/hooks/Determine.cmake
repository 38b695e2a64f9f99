# Runs CMake's Determine module for the language in _cuda_arch_auto_language, or reuses its result.
# This is no function, since that module needs the project's own scope and policies.

_cuda_arch_auto_is_fast(_cuda_arch_auto_fast)
set(_cuda_arch_auto_is_reused FALSE)
if(_cuda_arch_auto_fast)
  foreach(_cuda_arch_auto_policy RANGE 10000 10299)
    string(REGEX REPLACE "^1(....)" "CMP\\1" _cuda_arch_auto_policy ${_cuda_arch_auto_policy})
    if(POLICY ${_cuda_arch_auto_policy})
      cmake_policy(GET ${_cuda_arch_auto_policy} _cuda_arch_auto_policy)
      string(APPEND _cuda_arch_auto_fast ",${_cuda_arch_auto_policy}")
    endif()
  endforeach()
  _cuda_arch_auto_reuse_identification(
    _cuda_arch_auto_is_reused
    ${_cuda_arch_auto_language}
    ${_cuda_arch_auto_fast}
  )
endif()

if(_cuda_arch_auto_is_reused)
  include("${CMAKE_PLATFORM_INFO_DIR}/CMake${_cuda_arch_auto_language}Compiler.cmake")
else()
  _cuda_arch_auto_record(${_cuda_arch_auto_language} start)
  include(CMakeDetermine${_cuda_arch_auto_language}Compiler)
  _cuda_arch_auto_record(${_cuda_arch_auto_language} determined)
endif()
set_property(GLOBAL PROPERTY _cuda_arch_auto.untested.${_cuda_arch_auto_language} TRUE)

unset(_cuda_arch_auto_fast)
unset(_cuda_arch_auto_is_reused)
unset(_cuda_arch_auto_language)
unset(_cuda_arch_auto_policy)
