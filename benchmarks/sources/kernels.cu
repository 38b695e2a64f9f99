// A file that takes long to compile for its kernels alone, with no large header.
#include "product.cuh"

PRODUCTS(8);
PRODUCTS(12);
PRODUCTS(16);
PRODUCTS(20);
PRODUCTS(24);
PRODUCTS(28);
PRODUCTS(32);
PRODUCTS(40);

int main() {}
