# Builds one helper program, where only CMake knows how to run the compiler. See Helper.cmake.
cmake_minimum_required(VERSION 3.20)
project(helper CXX)
add_executable(helper "${SOURCE}")
target_compile_features(helper PRIVATE cxx_std_11)
target_link_libraries(helper PRIVATE ${CMAKE_DL_LIBS})
set_property(TARGET helper PROPERTY SUFFIX .exe)
set_property(TARGET helper PROPERTY RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}>")
