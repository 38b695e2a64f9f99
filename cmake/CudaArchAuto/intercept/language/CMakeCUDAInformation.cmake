# Stands in for the module of this name: see ../EnableLanguage.cmake.
_cuda_arch_auto_use(intercept/EnableLanguage intercept/StandIns)

_cuda_arch_auto_stand_ins(language OFF)
if(CMAKE_CUDA_HOST_COMPILER STREQUAL "$CACHE{_CUDA_ARCH_AUTO_UNSAID_HOST}")
  set(CMAKE_CUDA_HOST_COMPILER "") # CMake 4 has saved our result, which would now become a -ccbin.
endif()
include(CMakeCUDAInformation)
# Only here do the project's own policies hold.
cmake_policy(GET CMP0104 _cuda_arch_auto_policy)
_cuda_arch_auto_note(CMP0104 "is ${_cuda_arch_auto_policy}")
unset(_cuda_arch_auto_policy)
_cuda_arch_auto_after_information()
