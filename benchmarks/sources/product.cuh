// A tiled matrix product with many instances, as libraries of tuned kernels have them.
#pragma once

constexpr int side = 16;

// c = a * b for square matrices. Each thread sums Rows x Columns elements, Depth terms at a time.
// `size` is a multiple of Depth, and of side times each of Rows and Columns.
template <int Rows, int Columns, int Depth>
__global__ void __launch_bounds__(side* side) product(const float* a, const float* b, float* c, int size) {
  __shared__ float a_tile[Depth][side * Rows];
  __shared__ float b_tile[Depth][side * Columns];
  const int thread = threadIdx.y * side + threadIdx.x;
  const int top = blockIdx.y * side * Rows;
  const int left = blockIdx.x * side * Columns;
  float sums[Rows][Columns] = {};
  for (int first = 0; first < size; first += Depth) {
    for (int i = thread; i < Depth * side * Rows; i += side * side) {
      a_tile[i % Depth][i / Depth] = a[(top + i / Depth) * size + first + i % Depth];
    }
    for (int i = thread; i < Depth * side * Columns; i += side * side) {
      const int k = i / (side * Columns);
      b_tile[k][i % (side * Columns)] = b[(first + k) * size + left + i % (side * Columns)];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < Depth; ++k) {
#pragma unroll
      for (int i = 0; i < Rows * Columns; ++i) {
        sums[i / Columns][i % Columns] +=
            a_tile[k][i / Columns * side + threadIdx.y] * b_tile[k][i % Columns * side + threadIdx.x];
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < Rows * Columns; ++i) {
    const int row = top + i / Columns * side + static_cast<int>(threadIdx.y);
    c[row * size + left + i % Columns * side + threadIdx.x] = sums[i / Columns][i % Columns];
  }
}

#define PRODUCT(rows, columns, depth) \
  template __global__ void product<rows, columns, depth>(const float*, const float*, float*, int)
#define PRODUCTS(depth) \
  PRODUCT(4, 4, depth); \
  PRODUCT(4, 8, depth); \
  PRODUCT(8, 4, depth); \
  PRODUCT(8, 8, depth)
