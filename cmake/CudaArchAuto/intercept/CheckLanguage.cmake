# check_language(CUDA) would run CMake's own search in a separate project, and the compiler that it
# found would then count as a pin. This makes it ask CudaArchAuto.
_cuda_arch_auto_use(apply/Apply commands/Check gather/settings/OwnValues gather/settings/Settings)

include(CheckLanguage)

# CMake keeps a command that is defined again under its name with an underscore in front.
macro(check_language language)
  if("${language}" STREQUAL "CUDA" AND NOT CMAKE_GENERATOR MATCHES "^Visual Studio")
    _cuda_arch_auto_check_language()
  else()
    _check_language(${language})
  endif()
endmacro()

function(_cuda_arch_auto_check_language)
  if(DEFINED CMAKE_CUDA_COMPILER)
    return()
  endif()
  cuda_arch_auto_check(can_enable)
  if(can_enable)
    _cuda_arch_auto_settings(settings)
    _cuda_arch_auto_decide(decision settings)
    _cuda_arch_auto_cache_result(CMAKE_CUDA_COMPILER FILEPATH "${decision.compiler}")
  else()
    # Not cached, so that the next configure sees a toolkit that was installed meanwhile.
    set(CMAKE_CUDA_COMPILER NOTFOUND PARENT_SCOPE)
  endif()
endfunction()
