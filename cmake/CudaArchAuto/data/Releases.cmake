# Every CUDA release: the PTX version that it writes, the newest GCC that builds with it, and the
# branch of the Linux driver that came with it. These rows serve advice.
# Sources: each release's crt/host_config.h and NVIDIA's release notes. 11.1 to 11.5 let a newer
# GCC through than can compile its own C++ library under nvcc.

# gersemi: off
_cuda_arch_auto_table(
  releases COLUMNS version ptx gcc driver
  ROWS
    "8.0  | 5.0 | 5  | 375"
    "9.0  | 6.0 | 6  | 384"
    "9.1  | 6.1 | 6  | 390"
    "9.2  | 6.2 | 7  | 396"
    "10.0 | 6.3 | 7  | 410"
    "10.1 | 6.4 | 8  | 418"
    "10.2 | 6.5 | 8  | 440"
    "11.0 | 7.0 | 9  | 450"
    "11.1 | 7.1 | 9  | 455"
    "11.2 | 7.2 | 10 | 460"
    "11.3 | 7.3 | 10 | 465"
    "11.4 | 7.4 | 10 | 470"
    "11.5 | 7.5 | 10 | 495"
    "11.6 | 7.6 | 11 | 510"
    "11.7 | 7.7 | 11 | 515"
    "11.8 | 7.8 | 11 | 520"
    "12.0 | 8.0 | 12 | 525"
    "12.1 | 8.1 | 12 | 530"
    "12.2 | 8.2 | 12 | 535"
    "12.3 | 8.3 | 12 | 545"
    "12.4 | 8.4 | 13 | 550"
    "12.5 | 8.5 | 13 | 555"
    "12.6 | 8.5 | 13 | 560"
    "12.8 | 8.7 | 14 | 570"
    "12.9 | 8.8 | 14 | 575"
    "13.0 | 9.0 | 15 | 580"
    "13.1 | 9.1 | 15 | 590"
    "13.2 | 9.2 | 15 | 595"
    "13.3 | 9.3 | 15 | 610"
    "13.4 | 9.4 | 16 | 615"
    "13.5 | 9.5 | 16 | 620"
)

# For each C++ standard: the first CUDA that has it, the first whose Thrust and CUB refuse it, and
# the CMake below which nvcc cannot be asked for it.
# Sources: nvcc's help, CCCL's dialect checks and CMake's Compiler/NVIDIA modules.
_cuda_arch_auto_table(
  standards COLUMNS standard cuda no_thrust cmake
  ROWS
    "11 | -    | 13.0 | -"
    "14 | 9.0  | 13.0 | -"
    "17 | 11.0 | -    | -"
    "20 | 12.0 | -    | 3.25.2"
    "23 | 13.3 | -    | 4.4"
)
# gersemi: on
