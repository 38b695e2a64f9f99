# Prints the help string that this CMake gives an entry from -D. ListEntry.cmake runs it.
get_property(help CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
message(STATUS "${help}")
