// One of the many files of a library of kernels.
#include "product.cuh"

PRODUCTS(8);
PRODUCTS(16);
