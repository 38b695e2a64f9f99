// A kernel for each feature, chosen by USE_<feature>. Newer headers emulate some functions on older
// GPUs, so those kernels use the instruction too.

#ifdef USE_printf
#include <cstdio>
__global__ void use_printf(int value) { printf("%d\n", value); }
#endif

#ifdef USE_assert
#include <cassert>
__global__ void use_assert(int value) { assert(value > 0); }
#endif

#ifdef USE_atomic_add_float
__global__ void use_atomic_add_float(float* sum) { atomicAdd(sum, 1.0F); }
#endif

#ifdef USE_atomic_add_double
__global__ void use_atomic_add_double(double* sum) { atomicAdd(sum, 1.0); }
#endif

#ifdef USE_atomic_add_half2
#include <cuda_fp16.h>
__global__ void use_atomic_add_half2(__half2* sum, unsigned bits) {
  atomicAdd(sum, sum[1]);
  asm volatile("red.add.noftz.f16x2 [%0], %1;" ::"l"(sum), "r"(bits));
}
#endif

#ifdef USE_half2
#include <cuda_fp16.h>
__global__ void use_half2(__half2* values, unsigned* bits) {
  *values = __hfma2(values[0], values[1], values[2]);
  asm("add.f16x2 %0, %0, %0;" : "+r"(*bits));
}
#endif

#ifdef USE_bf16
#include <cuda_bf16.h>
__global__ void use_bf16(__nv_bfloat162* values, unsigned* bits) {
  *values = __hfma2(values[0], values[1], values[2]);
  asm("fma.rn.bf16x2 %0, %0, %0, %0;" : "+r"(*bits));
}
#endif

#ifdef USE_fp8
__global__ void use_fp8(unsigned short* pair, float value) {
  asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %1;" : "=h"(*pair) : "f"(value));
}
#endif

#ifdef USE_simd_video
__global__ void use_simd_video(unsigned* bytes) {
  bytes[1] = __vadd4(bytes[1], bytes[2]);
  asm("vadd4.u32.u32.u32 %0, %0, %0, %0;" : "+r"(*bytes));
}
#endif

#ifdef USE_dp4a
__global__ void use_dp4a(int* bytes) { *bytes = __dp4a(bytes[0], bytes[1], bytes[2]); }
#endif

#ifdef USE_managed_memory
__managed__ int shared_with_host;
__global__ void use_managed_memory() { ++shared_with_host; }
#endif

#ifdef USE_dynamic_parallelism
__global__ void child(int* value) { ++*value; }
// NOLINTNEXTLINE(modernize-use-nullptr): clang's own default argument for a launch
__global__ void use_dynamic_parallelism(int* value) { child<<<1, 1>>>(value); }
#endif

#ifdef USE_grid_sync
#include <cooperative_groups.h>
__global__ void use_grid_sync() { cooperative_groups::this_grid().sync(); }
#endif

#ifdef USE_wmma
#include <mma.h>
__global__ void use_wmma(float* tile) {
  namespace wmma = nvcuda::wmma;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.0F);
  wmma::store_matrix_sync(tile, sum, 16, wmma::mem_row_major);
}
#endif

#ifdef USE_cp_async
__global__ void use_cp_async(unsigned to, const int* from) {
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(to), "l"(from));
}
#endif

#ifdef USE_clusters
__global__ void use_clusters() { asm volatile("barrier.cluster.arrive; barrier.cluster.wait;"); }
#endif

#ifdef USE_tma
__global__ void use_tma(const void* map, int x, unsigned from) {
  asm volatile("cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [%0, {%1}], [%2];" ::"l"(map), "r"(x), "r"(from));
}
#endif

#ifdef USE_wgmma
__global__ void use_wgmma() { asm volatile("wgmma.fence.sync.aligned;"); }
#endif

#ifdef USE_tcgen05
__global__ void use_tcgen05(unsigned address) {
  asm volatile("tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%0], 32;" ::"r"(address));
}
#endif

#ifdef USE_block_scaled_mma
__global__ void use_block_scaled_mma(float* sum, unsigned bits) {
  asm volatile(
      "mma.sync.aligned.m16n8k32.row.col.kind::mxf8f6f4.block_scale.scale_vec::1X"
      ".f32.e4m3.e4m3.f32.ue8m0 {%0, %1, %2, %3}, {%4, %4, %4, %4}, {%4, %4}, {%0, %1, %2, %3}, "
      "%4, {0, 0}, %4, {0, 0};"
      : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
      : "r"(bits));
}
#endif
