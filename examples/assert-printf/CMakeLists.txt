cmake_minimum_required(VERSION 3.20)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake")
include(CudaArchAuto)
project(assert_printf CXX CUDA)

add_executable(assert_printf main.cu)
cuda_arch_auto_target(assert_printf REQUIRES assert printf)

enable_testing()
cuda_arch_auto_add_test(NAME examples.assert-printf COMMAND assert_printf REQUIRES assert printf)
set_tests_properties(
  examples.assert-printf
  PROPERTIES PASS_REGULAR_EXPRESSION "thread 3: 9.*the assertion stopped the second launch"
)
