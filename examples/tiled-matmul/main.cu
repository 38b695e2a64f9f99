// C = A * B through tiles in shared memory, for sizes that are no multiple of the tile.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

constexpr int tile = 16;
constexpr int rows = 70, columns = 45, depth = 53;

__global__ void multiply(const float* a, const float* b, float* c) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
  float sum = 0;
  for (int k = 0; k < depth; k += tile) {
    a_tile[y][x] = row < rows && k + x < depth ? a[row * depth + k + x] : 0;
    b_tile[y][x] = column < columns && k + y < depth ? b[(k + y) * columns + column] : 0;
    __syncthreads();
    for (int i = 0; i < tile; ++i) { sum += a_tile[y][i] * b_tile[i][x]; }
    __syncthreads();
  }
  if (row < rows && column < columns) { c[row * columns + column] = sum; }
}

void check(cudaError_t error) {
  if (error != cudaSuccess) {
    std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(error));
    std::exit(1);
  }
}

// Small whole numbers, so that every product and sum is exact.
struct Matrix {
  Matrix(size_t size, std::mt19937& random) : host(size) {
    for (float& value : host) { value = static_cast<float>(random() % 17) - 8; }
    check(cudaMalloc(&gpu, bytes()));
    check(cudaMemcpy(gpu, host.data(), bytes(), cudaMemcpyHostToDevice));
  }
  Matrix(const Matrix&) = delete;
  ~Matrix() { cudaFree(gpu); }
  size_t bytes() const { return host.size() * sizeof(float); }

  std::vector<float> host;
  float* gpu = nullptr;
};

int main() {
  std::mt19937 random;
  Matrix a(rows * depth, random), b(depth * columns, random), c(rows * columns, random);

  const dim3 blocks((columns + tile - 1) / tile, (rows + tile - 1) / tile);
  multiply<<<blocks, dim3(tile, tile)>>>(a.gpu, b.gpu, c.gpu);
  check(cudaGetLastError());
  check(cudaMemcpy(c.host.data(), c.gpu, c.bytes(), cudaMemcpyDeviceToHost));

  int wrong = 0;
  for (int i = 0; i < rows * columns; ++i) {
    float expected = 0;
    for (int k = 0; k < depth; ++k) { expected += a.host[i / columns * depth + k] * b.host[k * columns + i % columns]; }
    wrong += c.host[i] != expected;
  }
  std::printf("%d x %d product: %d elements wrong\n", rows, columns, wrong);
  return wrong == 0 ? 0 : 1;
}
