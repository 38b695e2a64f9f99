// c = a * transpose(b) for signed bytes, in the shape of one wgmma instruction.
#pragma once

constexpr int rows = 64, columns = 8, depth = 32;

struct alignas(4) Product {
  signed char a[rows][depth];
  signed char b[columns][depth];
  int c[rows][columns];
};

// Each launches its kernel on a Product in device memory.
void multiply_portable(Product* product);
void multiply_hopper(Product* product);
