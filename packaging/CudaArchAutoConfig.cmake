# Read by find_package(CudaArchAuto). It only makes include(CudaArchAuto) work, so the project
# still chooses when that happens, and an installed tree can be moved.

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
