# The nvcc that a build finds under `run`. It starts once for each call, so it links little.
add_executable(
  cuda-arch-auto-nvcc
  answers.cpp
  arch_flags.cpp
  call.cpp
  journal.cpp
  main.cpp
  threads.cpp
  toolchain.cpp
)
target_link_libraries(cuda-arch-auto-nvcc PRIVATE cuda-arch-auto-common)
