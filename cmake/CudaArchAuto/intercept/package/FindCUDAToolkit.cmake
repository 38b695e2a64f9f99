# Stands in for the module of this name: see ../FindPackage.cmake.
_cuda_arch_auto_use(intercept/FindPackage intercept/StandIns)

_cuda_arch_auto_stand_ins(package OFF)
_cuda_arch_auto_before_package(CUDAToolkit)
include(FindCUDAToolkit)
_cuda_arch_auto_after_package(CUDAToolkit)
