// gpu_hello.architecture() launches a kernel and returns the architecture of the code that ran.

#include <Python.h>
#include <cuda_runtime.h>

namespace {

__device__ int compiled_for;

__global__ void record_architecture() {
#ifdef __CUDA_ARCH__
  compiled_for = __CUDA_ARCH__ / 10;
#endif
}

PyObject* architecture(PyObject* /*module*/, PyObject* /*arguments*/) {
  record_architecture<<<1, 1>>>();
  int result = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) { status = cudaMemcpyFromSymbol(&result, compiled_for, sizeof result); }
  if (status != cudaSuccess) { return PyErr_Format(PyExc_RuntimeError, "CUDA: %s", cudaGetErrorString(status)); }
  return PyLong_FromLong(result);
}

PyMethodDef methods[] = {
    {"architecture", architecture, METH_NOARGS, "The architecture of the code that the GPU runs."},
    {},
};

PyModuleDef definition = {PyModuleDef_HEAD_INIT, "gpu_hello", nullptr, 0, methods};

}  // namespace

PyMODINIT_FUNC PyInit_gpu_hello() { return PyModule_Create(&definition); }
