#include <cstdio>

__device__ int answer;

__global__ void multiply(int a, int b) { answer = a * b; }

int main() {
  multiply<<<1, 1>>>(6, 7);
  int result = 0;
  cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) { error = cudaMemcpyFromSymbol(&result, answer, sizeof result); }
  std::printf("6 * 7 = %d (%s)\n", result, cudaGetErrorString(error));
  return result == 42 ? 0 : 1;
}
