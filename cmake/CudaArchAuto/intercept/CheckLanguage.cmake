# Making check_language(CUDA) ask CudaArchAuto. CMake's own search would find a compiler that then counts as a pin.
_cuda_arch_auto_use(apply/Apply commands/Check gather/settings/OwnValues gather/settings/Settings)

include(CheckLanguage)

# CMake keeps a command that is defined again under its name with an underscore in front.
macro(check_language language)
  if(NOT "${language}" STREQUAL "CUDA" OR CMAKE_GENERATOR MATCHES "^Visual Studio")
    _check_language(${language})
  elseif(NOT DEFINED CMAKE_CUDA_COMPILER)
    _cuda_arch_auto_check_language()
  endif()
endmacro()

function(_cuda_arch_auto_check_language)
  cuda_arch_auto_check(can_enable)
  if(can_enable)
    _cuda_arch_auto_settings(settings)
    _cuda_arch_auto_decide(decision settings)
    _cuda_arch_auto_cache_result(CMAKE_CUDA_COMPILER FILEPATH "${decision.compiler}")
  else()
    set(CMAKE_CUDA_COMPILER NOTFOUND PARENT_SCOPE) # Not cached, so that the next configure sees a new toolkit.
  endif()
endfunction()
