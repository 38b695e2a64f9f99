// nvcc gives this file a container too, with no kernels in it.
int host_only() { return 0; }
