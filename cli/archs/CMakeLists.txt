target_sources(cuda-arch-auto PRIVATE archs.cpp)
