#include "kernels.h"

__global__ void hopper(int* result) {
  asm volatile("wgmma.fence.sync.aligned;");
  *result = twice(21);
}

void launch_hopper(int* result) { hopper<<<1, 128>>>(result); }
