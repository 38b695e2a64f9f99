"""CudaArchAuto's CMake modules. This directory is the one for CMAKE_MODULE_PATH."""
