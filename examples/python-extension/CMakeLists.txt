cmake_minimum_required(VERSION 3.20)

# scikit-build-core has put the cuda-arch-auto wheel on the module path.
include(CudaArchAuto)
project(gpu_hello CXX CUDA)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)

python_add_library(gpu_hello MODULE WITH_SOABI gpu_hello.cu)
install(TARGETS gpu_hello DESTINATION .)
