# cuda_arch_auto_add_test adds this directory below each one with GPU tests, and writes the script.
enable_testing()
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES Tests.cmake)
