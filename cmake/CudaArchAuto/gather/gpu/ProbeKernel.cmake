# The second step of the probe: compiling its kernel for the chosen list, and launching it.
_cuda_arch_auto_use(
  decide/Dialects gather/Cache gather/gpu/Launcher gather/toolkit/Trial support/Files
  support/Messages support/Process support/Record
)

# <setup> is as in Trial.cmake, with its `key`, the `architectures` and the `gpus` to launch on. The
# record has the `launches` for _cuda_arch_auto_judge_launches, or the compiler's `error`.
function(_cuda_arch_auto_launch record setup toolkit machine)
  _cuda_arch_auto_clear(ran.launches ran.error)
  set(code "${${setup}.architectures} ${${setup}.gpus}")
  if(${setup}.gpus AND ${machine}.launcher STREQUAL "")
    _cuda_arch_auto_driver_state(state ${machine})
    string(SHA1 key "${${setup}.key} ${state} ${code}")
    _cuda_arch_auto_cache_find_text(ran.launches ${key})
    if(ran.launches STREQUAL "")
      _cuda_arch_auto_run_kernel(ran ${setup} ${toolkit} ${machine})
      if(ran.launches MATCHES "^([0-9]+ verified 0;?)+$")
        _cuda_arch_auto_cache_add_text(${key} "${ran.launches}")
      endif()
    else()
      _cuda_arch_auto_explain("the cache says that the probe kernel runs")
    endif()
  elseif(${setup}.gpus)
    # A build tree queues one launch, and another only if that failed.
    string(SHA1 key "${${toolkit}.nvcc} ${${toolkit}.full_version} ${code}")
    if("$CACHE{_CUDA_ARCH_AUTO_NODE_LAUNCHES}" MATCHES "^${key} (.*)")
      set(ran.launches "${CMAKE_MATCH_1}")
    elseif(DEFINED CACHE{_CUDA_ARCH_AUTO_NODE_LAUNCHES})
      list(TRANSFORM ${setup}.gpus APPEND " unqueued 0" OUTPUT_VARIABLE ran.launches)
    else()
      _cuda_arch_auto_run_kernel(ran ${setup} ${toolkit} ${machine})
      if(NOT ran.launches MATCHES "^$|^refused | (wrong 0|209|222)(;|$)")
        set(_CUDA_ARCH_AUTO_NODE_LAUNCHES "${key} ${ran.launches}" CACHE INTERNAL "")
      endif()
    endif()
  endif()
  set(ran.fields launches error)
  _cuda_arch_auto_pass_on(${record} ran)
endfunction()

# Text that changes with the driver and its answer, and at every boot.
function(_cuda_arch_auto_driver_state out machine)
  string(TIMESTAMP boot "%Y-%m-%d")
  if(EXISTS /proc/sys/kernel/random/boot_id)
    file(READ /proc/sys/kernel/random/boot_id boot)
  endif()
  _cuda_arch_auto_stamp(library "${${machine}.library}")
  set(${out} "${boot} ${library} ${${machine}.json}" PARENT_SCOPE)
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

# The commands of a pipeline run at the same time: a local probe starts the driver, and takes the
# end of its input as the sign that the kernel is compiled.
function(_cuda_arch_auto_run_kernel record setup toolkit machine)
  _cuda_arch_auto_kernel_command(command ${setup} ${toolkit})
  if(${machine}.launcher STREQUAL "")
    list(
      APPEND command
      COMMAND
      ${${machine}.probe}
      ${${machine}.timeout}
      kernel.bin
      ${${setup}.gpus}
    )
  endif()
  _cuda_arch_auto_scratch_directory(directory)
  _cuda_arch_auto_execute(ran COMMAND ${command} WORKING_DIRECTORY "${directory}")
  _cuda_arch_auto_clear(launches error ran.refusal)
  if(NOT ran.status MATCHES "^0(;|$)")
    set(error "${ran.errors}${ran.output}\nexit status ${ran.status}")
    _cuda_arch_auto_return(${record} launches error)
    return()
  elseif(NOT ${machine}.launcher STREQUAL "")
    set(image "${directory}/kernel.bin")
    _cuda_arch_auto_queue_probe(ran ${machine} "launch a kernel" "${image}" ${${setup}.gpus})
  endif()
  foreach(gpu IN LISTS ${setup}.gpus)
    if(ran.output MATCHES "launch (${gpu} [A-Za-z0-9_]+ -?[0-9]+)")
      list(APPEND launches "${CMAKE_MATCH_1}")
    elseif(ran.status MATCHES "(^|;)124$")
      list(APPEND launches "${gpu} timeout 0")
    else()
      list(APPEND launches "${gpu} crash 0")
    endif()
  endforeach()
  if(NOT ran.refusal STREQUAL "")
    set(launches "refused ${ran.refusal}")
  endif()
  _cuda_arch_auto_return(${record} launches error)
endfunction()
