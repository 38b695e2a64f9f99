"""The CUDA 8 to 13 matrix and its closing table."""
