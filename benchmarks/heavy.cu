// A file whose device code takes long to compile, as template libraries do.

#include <thrust/execution_policy.h>
#include <thrust/sort.h>

template <typename Key>
void sort_by(Key* keys, int* values, int count) {
  thrust::sort_by_key(thrust::device, keys, keys + count, values);
}

template void sort_by(int*, int*, int);
template void sort_by(double*, int*, int);
