#include "product.h"

__global__ void portable_kernel(Product* p) {
  int sum = 0;
  for (int k = 0; k < depth; ++k) { sum += p->a[threadIdx.y][k] * p->b[threadIdx.x][k]; }
  p->c[threadIdx.y][threadIdx.x] = sum;
}

void multiply_portable(Product* product) { portable_kernel<<<1, dim3(columns, rows)>>>(product); }
