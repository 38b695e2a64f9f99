target_sources(cuda-arch-auto PRIVATE doctor.cpp packages.cpp python_environment.cpp python_report.cpp)
