#include "kernels.h"

__global__ void blackwell(int* result) {
  asm volatile("tcgen05.fence::before_thread_sync;");
  *result = twice(21);
}

void launch_blackwell(int* result) { blackwell<<<1, 32>>>(result); }
