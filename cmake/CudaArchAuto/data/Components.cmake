# The optional parts of a toolkit: a header that shows each is there, the conda-forge package and the extra of NVIDIA's
# `cuda-toolkit` wheel that bring it, and its libraries as FindCUDAToolkit names them (each may have a `_static` twin).
# Sources: FindCUDAToolkit's documentation and the packages' file lists.

# gersemi: off
_cuda_arch_auto_table(
  components COLUMNS name header conda wheel libraries
  ROWS
    "cudart    | cuda_runtime.h   | cuda-cudart-dev  | cudart    | cudart"
    "cublas    | cublas_v2.h      | libcublas-dev    | cublas    | cublas cublasLt"
    "cufft     | cufft.h          | libcufft-dev     | cufft     | cufft cufftw"
    "cufile    | cufile.h         | libcufile-dev    | cufile    | cuFile cuFile_rdma"
    "cupti     | cupti.h          | cuda-cupti-dev   | cupti     | cupti"
    "curand    | curand.h         | libcurand-dev    | curand    | curand"
    "cusolver  | cusolverDn.h     | libcusolver-dev  | cusolver  | cusolver"
    "cusparse  | cusparse.h       | libcusparse-dev  | cusparse  | cusparse"
    "npp       | npp.h            | libnpp-dev       | npp       | nppc nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps"
    "nvfatbin  | nvFatbin.h       | libnvfatbin-dev  | nvfatbin  | nvfatbin"
    "nvjitlink | nvJitLink.h      | libnvjitlink-dev | nvjitlink | nvJitLink"
    "nvjpeg    | nvjpeg.h         | libnvjpeg-dev    | nvjpeg    | nvjpeg"
    "nvml      | nvml.h           | cuda-nvml-dev    | nvml      | -"
    "nvrtc     | nvrtc.h          | cuda-nvrtc-dev   | nvrtc     | nvrtc"
    "nvtx      | nvToolsExt.h     | cuda-nvtx-dev    | nvtx      | -"
    "thrust    | thrust/version.h | cuda-cccl        | cccl      | -"
    "cub       | cub/cub.cuh      | cuda-cccl        | cccl      | -"
)
# gersemi: on

# The name in the files of the library that FindCUDAToolkit calls <name>.
function(_cuda_arch_auto_library_file_name out name)
  string(REPLACE cuFile cufile name "${name}")
  set(${out} "${name}" PARENT_SCOPE)
endfunction()
