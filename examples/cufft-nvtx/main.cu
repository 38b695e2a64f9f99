// Finds a tone's frequency with cuFFT. A profiler shows the NVTX ranges.
#include <cufft.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include CUDA_ARCH_AUTO_NVTX_HEADER

constexpr int samples = 1024;
constexpr int frequency = 37;

__global__ void make_tone(cufftComplex* signal) {
  const float half_turns = 2.0F * frequency * threadIdx.x / samples;
  signal[threadIdx.x] = {cospif(half_turns), sinpif(half_turns)};
}

// Success is 0 in both the runtime and cuFFT.
void check(int status, const char* step) {
  if (status != 0) {
    std::fprintf(stderr, "%s failed with error %d\n", step, status);
    std::exit(1);
  }
}

int main() {
  const size_t bytes = samples * sizeof(cufftComplex);
  cufftComplex* signal = nullptr;
  check(cudaMalloc(&signal, bytes), "cudaMalloc");

  nvtxRangePushA("make the tone");
  make_tone<<<1, samples>>>(signal);
  check(cudaGetLastError(), "make_tone");
  nvtxRangePop();

  nvtxRangePushA("transform");
  cufftHandle plan = 0;
  std::vector<cufftComplex> spectrum(samples);
  check(cufftPlan1d(&plan, samples, CUFFT_C2C, 1), "cufftPlan1d");
  check(cufftExecC2C(plan, signal, signal, CUFFT_FORWARD), "cufftExecC2C");
  check(cudaMemcpy(spectrum.data(), signal, bytes, cudaMemcpyDeviceToHost), "cudaMemcpy");
  nvtxRangePop();

  check(cufftDestroy(plan), "cufftDestroy");
  check(cudaFree(signal), "cudaFree");

  int right = 0;
  for (int bin = 0; bin < samples; ++bin) {
    const float expected = bin == frequency ? samples : 0;
    right += std::hypot(spectrum[bin].x - expected, spectrum[bin].y) < 0.01F;
  }
  std::printf("%d of %d bins agree with one tone at bin %d\n", right, samples, frequency);
  return right == samples ? 0 : 1;
}
