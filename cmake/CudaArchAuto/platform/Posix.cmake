# Linux and systems like it. Platform.cmake describes the record.
_cuda_arch_auto_use(support)

function(_cuda_arch_auto_posix platform)
  set(name posix)
  _cuda_arch_auto_clear(exe system)
  set(path_separator ":")
  set(shell /bin/sh)
  set(has_links TRUE)
  set(has_run_paths TRUE)
  string(REGEX MATCH "^/.*" home "$ENV{HOME}")
  string(REGEX REPLACE ".+" "\\0/.cache" cache_home "${home}")
  if("$ENV{XDG_CACHE_HOME}" MATCHES "^/")
    set(cache_home "$ENV{XDG_CACHE_HOME}")
  endif()
  set(default_toolkit /usr/local/cuda)
  set(toolkit_patterns "usr/local/cuda-*" "opt/cuda*" usr/lib/nvidia-cuda-toolkit)
  list(APPEND toolkit_patterns "opt/nvidia/hpc_sdk/*/[0-9]*" opt/conda "opt/conda/envs/*")
  set(places "the usual places of installers and distributions, the HPC SDK")
  set(host_patterns "opt/rh/*toolset-*/root/usr/bin")
  cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
  set(host_names "${processor}-conda[^/]*-g\\+\\+" "g\\+\\+" "g\\+\\+-?[0-9][0-9.]*")
  list(APPEND host_names "clang\\+\\+" "clang\\+\\+-?[0-9][0-9.]*")
  set(program_flags -std=c++11 -ldl)
  _cuda_arch_auto_return(
    ${platform} name exe path_separator shell has_links has_run_paths home cache_home
    default_toolkit system toolkit_patterns places host_patterns host_names program_flags
  )
endfunction()
