cmake_minimum_required(VERSION 3.20)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../../cmake")
include(CudaArchAuto)
project(planted_race CXX CUDA)

add_executable(planted_race main.cu)

enable_testing()
cuda_arch_auto_add_test(NAME examples.planted-race COMMAND planted_race SANITIZE racecheck)

# Without this, the race fails the test, as it should in a real project.
set_tests_properties(
  examples.planted-race.racecheck
  PROPERTIES PASS_REGULAR_EXPRESSION "Race reported between [^\n]*rotate"
)
