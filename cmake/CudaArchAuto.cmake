#[=[
CudaArchAuto finds a CUDA toolkit and a host compiler that work, probes the GPUs, and sets CMAKE_CUDA_ARCHITECTURES:

  include(CudaArchAuto)
  project(app CXX CUDA)

Included before CUDA is enabled, it decides when that happens, since the toolchain file and the C++ compiler are known
only then. Included after, it checks the toolkit and chooses the architectures.

The stages are in CudaArchAuto/: gather/ learns facts, decide/ holds the rules over the tables in data/, resolve/ runs
the two in turn, and apply/ changes the project. intercept/ gets control from CMake at the right moments, and holds all
that leans on its undocumented behaviour.
#]=]

if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "CudaArchAuto needs CMake 3.20 or later, and this is ${CMAKE_VERSION}.")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.20...4.4)

# The first copy to be included serves the whole build.
if(NOT COMMAND _cuda_arch_auto_on_include)
  include("${CMAKE_CURRENT_LIST_DIR}/CudaArchAuto/Use.cmake")
  _cuda_arch_auto_use(intercept/Start)
  _cuda_arch_auto_use(commands/AddDump commands/AddTest commands/Check commands/Format commands/Sources commands/Target)
endif()
_cuda_arch_auto_on_include()

cmake_policy(POP)
