# Stands in for the module of this name: see ../FindPackage.cmake.
_cuda_arch_auto_use(intercept/FindPackage intercept/StandIns)

_cuda_arch_auto_stand_ins(package OFF)
_cuda_arch_auto_before_package(CUDA)
include(FindCUDA OPTIONAL RESULT_VARIABLE _cuda_arch_auto_module)
# Where policy CMP0146 has removed the module, find_package would go on like this.
if(NOT _cuda_arch_auto_module AND CUDA_FIND_REQUIRED)
  find_package(CUDA CONFIG REQUIRED)
elseif(NOT _cuda_arch_auto_module)
  find_package(CUDA CONFIG QUIET)
endif()
unset(_cuda_arch_auto_module)
_cuda_arch_auto_after_package(CUDA)
