# Stands in for the module of this name: see ../EnableLanguage.cmake.
_cuda_arch_auto_use(intercept/EnableLanguage intercept/StandIns support)

_cuda_arch_auto_stand_ins(language OFF)
include(CMakeCUDAInformation)
# Only here do the project's own policies hold.
cmake_policy(GET CMP0104 _cuda_arch_auto_policy)
_cuda_arch_auto_note(CMP0104 "is ${_cuda_arch_auto_policy}")
unset(_cuda_arch_auto_policy)
_cuda_arch_auto_after_information()
