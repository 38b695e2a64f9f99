#include "kernels.h"

int main() { return run_kernels() ? 0 : 1; }
