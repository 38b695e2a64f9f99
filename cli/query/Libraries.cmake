# The libraries that `inspect` knows by name. The kinds are:
#   nvidia     holds modules for many GPUs, and picks among them
#   optional   the same, but frameworks load it also on GPUs where they do not use it
#   no-code    a part of CUDA or of the driver, with no kernels for a program
# Sources: the files of the CUDA toolkits 9.2 to 13.5, and of NVIDIA's wheels.

include_guard(GLOBAL)

# gersemi: off
_cuda_arch_auto_table(
  libraries
  COLUMNS example kind pattern
  ROWS
    "cublas     | nvidia   | cu(blas|solver|fft|tensor)(lt|mg|mp|w|net)?|cu(sparse|rand|dss|statevec|dadevrt)|nccl"
    "cudnn      | nvidia   | cudnn(_(adv|cnn|ops)(_infer|_train)?|_engines_[a-z_]+|_graph|_heuristic)?"
    "npp        | nvidia   | npp(c|s|i[a-z]*)|nv(blas|comp|graph|tiff|jpeg|jpeg2k)"
    "nvinfer    | nvidia   | nvinfer(_plugin|_vc_plugin|_lean|_dispatch|_builder_resource[a-z0-9_]*)?"
    "cusparselt | optional | cusparselt|cufile|nvshmem(_host|_device)?"
    "cudart     | no-code  | cudart|cuda|nvcuda|nvrtc(-builtins)?|nvjitlink|nvtoolsext|nvtx3interop|cupti|nvml|nvidia-[a-z-]+"
)
# gersemi: on
