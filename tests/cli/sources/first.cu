// Launches a kernel of its own and, if one is linked in, that of second.cu.
#include "launch.cuh"

__global__ void first_kernel(int* value) { *value = kWritten; }

__attribute__((weak)) bool launch_second();

int main() {
  const bool first_ran = launch("first", first_kernel);
  const bool second_ran = launch_second == nullptr || launch_second();
  return first_ran && second_ran ? 0 : 1;
}
