# The second step of the probe: compiling its kernel for the chosen list, and launching it.
_cuda_arch_auto_use(
  decide/Dialects gather/Cache gather/gpu/Driver gather/toolkit/Trial support/Record
)

# <setup> is as in Trial.cmake, with its `key`, the `architectures`, the `gpus` to launch on and a
# `timeout`. The record has the probe's `launches` (see probe/driver_probe.cpp), or the compiler's
# `error`. Only launches that were all verified are cached.
function(_cuda_arch_auto_launch record setup toolkit machine)
  _cuda_arch_auto_clear(launches error)
  if(${setup}.gpus)
    _cuda_arch_auto_driver_state(state ${machine})
    string(SHA1 key "${${setup}.key} ${state} ${${setup}.architectures} ${${setup}.gpus}")
    _cuda_arch_auto_cache_find_text(launches ${key})
    if(launches STREQUAL "")
      _cuda_arch_auto_run_kernel(ran ${setup} ${toolkit} "${${machine}.probe}")
      set(launches "${ran.launches}")
      set(error "${ran.error}")
      if(launches MATCHES "^([0-9]+ verified 0 [0-9]+;?)+$")
        _cuda_arch_auto_cache_add_text(${key} "${launches}")
      endif()
    endif()
  endif()
  _cuda_arch_auto_return(${record} launches error)
endfunction()

function(_cuda_arch_auto_kernel_command out setup toolkit)
  _cuda_arch_auto_compiler_command(command ${setup})
  if(${setup}.is_clang)
    string(REGEX MATCHALL "[0-9]+[af]?" flags "${${setup}.architectures}")
    list(TRANSFORM flags PREPEND --cuda-gpu-arch=sm_)
    list(APPEND command ${flags} -c)
  else()
    _cuda_arch_auto_spell(flags "${${setup}.architectures}" nvcc)
    separate_arguments(flags UNIX_COMMAND "${flags.text}")
    list(APPEND command ${flags} -fatbin)
    if(${toolkit}.version VERSION_GREATER_EQUAL 11.2 AND ${setup}.architectures MATCHES ";")
      list(APPEND command --threads=0)
    endif()
  endif()
  list(APPEND command "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../probe/kernel.cu" -o kernel.bin)
  set(${out} "${command}" PARENT_SCOPE)
endfunction()

# The commands of a pipeline run at the same time: the <probe> starts the driver, and takes the end
# of its input as the sign that the kernel is compiled.
function(_cuda_arch_auto_run_kernel record setup toolkit probe)
  _cuda_arch_auto_kernel_command(compile ${setup} ${toolkit})
  _cuda_arch_auto_scratch_directory(directory)
  execute_process(
    COMMAND ${compile}
    COMMAND "${probe}" ${${setup}.timeout} kernel.bin launches.txt ${${setup}.gpus}
    WORKING_DIRECTORY "${directory}"
    RESULTS_VARIABLE statuses
    OUTPUT_QUIET
    ERROR_VARIABLE output
  )
  _cuda_arch_auto_clear(launches error)
  if(EXISTS "${directory}/launches.txt")
    file(STRINGS "${directory}/launches.txt" launches)
  endif()
  set(cut_short crash)
  if(statuses STREQUAL "0;124")
    set(cut_short timeout)
  endif()
  foreach(gpu IN LISTS ${setup}.gpus)
    if(NOT ";${launches}" MATCHES ";${gpu} ")
      list(APPEND launches "${gpu} ${cut_short} 0 0")
    endif()
  endforeach()
  if(NOT statuses MATCHES "^0;")
    set(launches "")
    set(error "${output}\nexit status ${statuses}")
  endif()
  _cuda_arch_auto_return(${record} launches error)
endfunction()
