target_sources(cuda-arch-auto PRIVATE doctor.cpp)
