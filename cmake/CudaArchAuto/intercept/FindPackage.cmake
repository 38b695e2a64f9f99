# Getting control inside find_package(CUDAToolkit) and find_package(CUDA), and before FindCUDA writes a file's command.
# If that fails, the end of the configure still finds another toolkit's libraries, and calls FindCUDA's code unseen.
_cuda_arch_auto_use(apply/Current intercept/StandIns)

# find_package sets the watched variable before it looks the module up, and puts it back afterwards.
function(_cuda_arch_auto_on_find_package variable access package)
  _cuda_arch_auto_noted(is_inside finding.${package})
  if(NOT access MATCHES "READ" AND package MATCHES "^CUDA(Toolkit)?$" AND NOT is_inside)
    _cuda_arch_auto_set_stand_ins(package ON)
  elseif(NOT access MATCHES "READ")
    _cuda_arch_auto_set_stand_ins(package OFF)
  endif()
endfunction()

function(_cuda_arch_auto_before_package package)
  _cuda_arch_auto_use(apply/Package)
  _cuda_arch_auto_note(finding.${package} TRUE)
  _cuda_arch_auto_prepare_package(results ${package})
  _cuda_arch_auto_publish(results)
endfunction()

function(_cuda_arch_auto_after_package package)
  _cuda_arch_auto_use(apply/Package)
  _cuda_arch_auto_replace_notes(finding.${package} "")
  _cuda_arch_auto_finish_package(results)
  _cuda_arch_auto_publish(results)
  _cuda_arch_auto_is_first(is_first watching.${package})
  if(is_first AND package STREQUAL "CUDA")
    # The flags themselves cannot be watched: CMake reads a watched value as code.
    variable_watch(cuda_compile_to_external_module _cuda_arch_auto_on_findcuda_file)
  endif()
endfunction()

# cuda_wrap_srcs sets the watched variable for each file, once it has read its OPTIONS. It is ON for
# a PTX or cubin file, which takes one arch only. The flags of each configuration are text by then.
function(_cuda_arch_auto_on_findcuda_file variable access is_module)
  _cuda_arch_auto_use(apply/FindCudaFlags)
  if(access MATCHES "MODIFIED")
    _cuda_arch_auto_findcuda_flags(results "${is_module}" CUDA_WRAP_OPTION_NVCC_FLAGS _cuda_nvcc_flags_config)
    _cuda_arch_auto_publish(results)
  endif()
endfunction()
