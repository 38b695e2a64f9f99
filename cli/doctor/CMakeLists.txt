target_sources(cuda-arch-auto PRIVATE doctor.cpp python_environment.cpp)
