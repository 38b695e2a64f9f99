target_sources(cuda-arch-auto PRIVATE probe.cpp slurm.cpp)
