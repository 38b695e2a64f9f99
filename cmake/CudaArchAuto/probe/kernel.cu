// The probe kernel. driver_probe.cpp launches it and checks the first value.

extern "C" __global__ void cuda_arch_auto_probe(unsigned* result, unsigned seed) {
  result[0] = ~seed * 3U;
#ifdef __CUDA_ARCH__
  result[1] = __CUDA_ARCH__;
#endif
}
