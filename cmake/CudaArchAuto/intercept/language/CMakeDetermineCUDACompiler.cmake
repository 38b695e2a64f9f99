# Stands in for the module of this name: see ../EnableLanguage.cmake.
_cuda_arch_auto_use(intercept/EnableLanguage intercept/StandIns)

_cuda_arch_auto_stand_ins(language OFF)
_cuda_arch_auto_before_identification()
include(CMakeDetermineCUDACompiler)
_cuda_arch_auto_after_identification()
