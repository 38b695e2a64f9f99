// The probe kernel. driver_probe.cpp launches it and checks its result.

extern "C" __global__ void cuda_arch_auto_probe(unsigned* result, unsigned seed) { *result = ~seed * 3U; }
