#pragma once

// Runs every kernel that was built and that suits the GPU, and says whether all were right.
bool run_kernels();

#ifdef __CUDACC__
// With separable compilation, the subsets call this across files.
#ifdef __CUDACC_RDC__
__device__ int twice(int value);
#else
__device__ inline int twice(int value) { return 2 * value; }
#endif

void launch_hopper(int* result);
void launch_blackwell(int* result);
#endif
