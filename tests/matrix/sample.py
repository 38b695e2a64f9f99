"""The small project that the cells for other machines build."""

LISTS = """include(CudaArchAuto)
project(app CXX CUDA)
add_executable(app main.cpp kernel.cu)
enable_testing()
cuda_arch_auto_add_test(NAME starts COMMAND app)
"""
# The stand-in driver cannot serve the real runtime, so the program stops short of a launch.
KERNEL = "__global__ void fill(int* data) { *data = 1; }\nint answer() { return 42; }\n"
MAIN = '#include <cstdio>\nint answer();\nint main() { std::printf("answer %d\\n", answer()); }\n'


def write_sample(project, more=""):
    project.lists(LISTS + more)
    project.write("kernel.cu", KERNEL)
    project.write("main.cpp", MAIN)
