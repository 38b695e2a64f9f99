// Assembles for sm_90a and nothing else.
#include "product.h"

constexpr int warpgroup = 128;

__global__ void hopper_kernel(Product* p) {
  // wgmma reads b from shared memory, in blocks of 8 rows of 16 bytes.
  __shared__ __align__(128) signed char b[depth / 16][columns][16];
  for (int i = threadIdx.x; i < columns * depth; i += warpgroup) {
    b[i % depth / 16][i / depth][i % 16] = p->b[i / depth][i % depth];
  }
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  __syncthreads();
  // The address and the two strides between blocks, in units of 16 bytes.
  const unsigned long long stride = sizeof b[0] / 16;
  const unsigned long long descriptor = (__cvta_generic_to_shared(b) & 0x3FFFF) / 16 | stride << 16 | stride << 32;

  // Each group of four threads holds two rows of a and of c, eight rows apart.
  const int row = threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4;
  const int part = threadIdx.x % 4;
  const int* upper = reinterpret_cast<const int*>(p->a[row]);
  const int* lower = reinterpret_cast<const int*>(p->a[row + 8]);
  int c[4] = {};
  asm volatile(
      "wgmma.fence.sync.aligned;\n"
      "wgmma.mma_async.sync.aligned.m64n8k32.s32.s8.s8 {%0, %1, %2, %3}, {%4, %5, %6, %7}, %8, 1;\n"
      "wgmma.commit_group.sync.aligned;\n"
      "wgmma.wait_group.sync.aligned 0;"
      : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
      : "r"(upper[part]), "r"(lower[part]), "r"(upper[part + 4]), "r"(lower[part + 4]), "l"(descriptor)
      : "memory");
  for (int i = 0; i < 4; ++i) { p->c[row + i / 2 * 8][2 * part + i % 2] = c[i]; }
}

void multiply_hopper(Product* product) { hopper_kernel<<<1, warpgroup>>>(product); }
