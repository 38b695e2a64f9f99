#include "launch.cuh"

__global__ void second_kernel(int* value) { *value = kWritten; }

bool launch_second() { return launch("second", second_kernel); }
