# Any compiler checks that the entry point still builds; only Clang can make a fuzzer of it.
add_library(cuda-arch-auto-fuzz-entry OBJECT reader_fuzzer.cpp)
target_link_libraries(cuda-arch-auto-fuzz-entry PUBLIC cuda-arch-auto-reader)

# For coverage of the reader, add -fsanitize=fuzzer-no-link to CMAKE_CXX_FLAGS.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(cuda-arch-auto-fuzzer EXCLUDE_FROM_ALL)
  target_link_libraries(cuda-arch-auto-fuzzer PRIVATE cuda-arch-auto-fuzz-entry)
  target_link_options(cuda-arch-auto-fuzzer PRIVATE -fsanitize=fuzzer)
endif()
