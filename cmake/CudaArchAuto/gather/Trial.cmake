# Trying a toolkit with a host compiler, and the second step of the probe: launching its kernel.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/../decide/Dialects.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Cache.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/HostCompilers.cmake")

# Tries the <setup>, a record of `compiler`, `root`, `is_clang`, `host`, `cxx` (empty unless a mixed
# link is to be proved), `options`, `architectures` and the `gpus` to launch on. The record has:
#   error      what the compilers printed, if they do not work together
#   runtime    the libstdc++ that programs need, if it is not the C++ compiler's own
#   trial_key  a hash of all that the compilation depends on
#   launches   the probe's lines (see probe/driver_probe.cpp)
function(
  _cuda_arch_auto_trial
  trial
  setup
  toolkit
  machine
  timeout
)
  _cuda_arch_auto_clear(error runtime launches steps)
  _cuda_arch_auto_trial_keys(trial_key launch_key ${setup} ${toolkit} ${machine})
  _cuda_arch_auto_cache_find(tried ${trial_key})
  if(tried)
    file(READ "${tried}" runtime)
    string(STRIP "${runtime}" runtime)
  else()
    list(APPEND steps compile)
  endif()
  if(${setup}.gpus)
    _cuda_arch_auto_cache_find(launched ${launch_key})
    if(launched)
      file(STRINGS "${launched}" launches)
    else()
      list(APPEND steps launch)
    endif()
  endif()

  if(steps)
    _cuda_arch_auto_work_directory(work)
    set(directory "${work}/trial")
    file(REMOVE_RECURSE "${directory}")
    file(MAKE_DIRECTORY "${directory}")
    _cuda_arch_auto_run_steps(ran "${steps}" ${setup} ${toolkit} "${${machine}.probe}" ${timeout})
    set(error "${ran.error}")
    if(error STREQUAL "" AND "compile" IN_LIST steps)
      _cuda_arch_auto_mixed_link(error runtime ${setup} ${toolkit})
      if(error STREQUAL "")
        _cuda_arch_auto_cache_add_text(${trial_key} "${runtime}\n")
      endif()
    endif()
    if(error STREQUAL "" AND "launch" IN_LIST steps)
      set(launches "${ran.launches}")
      if(launches MATCHES "^([0-9]+ verified 0 [0-9]+;?)+$")
        _cuda_arch_auto_cache_add(${launch_key} "${directory}/launches.txt")
      endif()
    endif()
    file(REMOVE_RECURSE "${directory}")
  endif()
  _cuda_arch_auto_return(${trial} error runtime launches trial_key)
endfunction()

# The cache keys of the compilation and of the launch. Neither holds a shadow's path, which differs
# between build trees.
function(
  _cuda_arch_auto_trial_keys
  trial_out
  launch_out
  setup
  toolkit
  machine
)
  get_filename_component(compiler "${${setup}.compiler}" REALPATH)
  _cuda_arch_auto_glob(sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../probe" "*")
  _cuda_arch_auto_stamp(
    facts
    "${compiler}"
    "${${toolkit}.nvcc}"
    "${${toolkit}.nvcc}.profile"
    "${${toolkit}.cicc}"
    ${${toolkit}.bin_dirs}
    ${${toolkit}.include_dirs}
    ${${toolkit}.library_dirs}
    ${${setup}.host}
    ${${setup}.cxx}
  )
  foreach(source IN LISTS sources CMAKE_CURRENT_FUNCTION_LIST_FILE)
    file(SHA1 "${source}" hash)
    string(APPEND facts ${hash})
  endforeach()
  # A wrapper can stay the same while the compiler behind it changes.
  execute_process(COMMAND "${${setup}.host}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
  if(${setup}.root STREQUAL ${toolkit}.root)
    string(APPEND facts "no shadow")
  endif()
  _cuda_arch_auto_cache_key(key "${facts}\n${banner}\n${${setup}.options}")
  set(${trial_out} ${key} PARENT_SCOPE)

  set(boot "")
  if(EXISTS /proc/sys/kernel/random/boot_id)
    file(READ /proc/sys/kernel/random/boot_id boot)
  else()
    string(TIMESTAMP boot "%Y-%m-%d")
  endif()
  _cuda_arch_auto_stamp(driver "${${machine}.library}")
  string(
    SHA1 key
    "${key} ${boot} ${driver} ${${machine}.json} ${${setup}.architectures} ${${setup}.gpus}"
  )
  set(${launch_out} ${key} PARENT_SCOPE)
endfunction()

# The commands that compile trial.cu and the probe kernel.
function(_cuda_arch_auto_trial_commands compile_out kernel_out setup toolkit)
  set(sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../probe")
  set(common "${${setup}.compiler}")
  if(${setup}.is_clang)
    list(APPEND common -x cuda "--cuda-path=${${setup}.root}" ${${setup}.options})
    string(REGEX MATCHALL "[0-9]+[af]?" flags "${${setup}.architectures}")
    list(TRANSFORM flags PREPEND --cuda-gpu-arch=sm_)
    list(GET ${toolkit}.targets -1 highest)
    set(compile ${common} --cuda-gpu-arch=sm_${highest})
    set(kernel ${common} ${flags} -c)
  else()
    list(TRANSFORM ${setup}.host PREPEND -ccbin= OUTPUT_VARIABLE host)
    list(APPEND common ${host} ${${setup}.options})
    _cuda_arch_auto_spell(flags "${${setup}.architectures}" nvcc)
    separate_arguments(flags UNIX_COMMAND "${flags.text}")
    set(compile ${common})
    set(kernel ${common} ${flags} -fatbin)
    if(${toolkit}.version VERSION_GREATER_EQUAL 11.2 AND ${setup}.architectures MATCHES ";")
      list(APPEND kernel --threads=0)
    endif()
  endif()
  if(${toolkit}.version VERSION_LESS 11 AND NOT CMAKE_HOST_WIN32 AND NOT compile MATCHES "-std=")
    list(APPEND compile -std=c++11)
  endif()
  set(
    ${compile_out}
    ${compile}
    -c
    "${sources}/trial.cu"
    -o
    trial.o
    PARENT_SCOPE
  )
  set(${kernel_out} ${kernel} "${sources}/kernel.cu" -o kernel.bin PARENT_SCOPE)
endfunction()

# Runs the <steps> in the caller's `directory`. The commands of a pipeline run at the same time, and
# the probe takes the end of its input as the sign that the kernel is compiled.
function(
  _cuda_arch_auto_run_steps
  record
  steps
  setup
  toolkit
  probe
  timeout
)
  _cuda_arch_auto_trial_commands(compile kernel ${setup} ${toolkit})
  _cuda_arch_auto_clear(pipeline launches error)
  if("launch" IN_LIST steps)
    list(APPEND pipeline COMMAND ${kernel})
    list(
      APPEND pipeline
      COMMAND
      "${probe}"
      ${timeout}
      kernel.bin
      launches.txt
      ${${setup}.gpus}
    )
  endif()
  if("compile" IN_LIST steps)
    list(APPEND pipeline COMMAND ${compile})
  endif()
  execute_process(
    ${pipeline}
    WORKING_DIRECTORY "${directory}"
    RESULTS_VARIABLE statuses
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
  )

  if("launch" IN_LIST steps AND statuses MATCHES ";")
    list(GET statuses 1 probe_status)
    list(REMOVE_AT statuses 1)
    if(EXISTS "${directory}/launches.txt")
      file(STRINGS "${directory}/launches.txt" launches)
    endif()
    foreach(gpu IN LISTS ${setup}.gpus)
      if(NOT ";${launches}" MATCHES ";${gpu} " AND probe_status EQUAL 124)
        list(APPEND launches "${gpu} timeout 0 0")
      elseif(NOT ";${launches}" MATCHES ";${gpu} ")
        list(APPEND launches "${gpu} crash 0 0")
      endif()
    endforeach()
  endif()
  if(NOT statuses MATCHES "^0(;0)?$")
    set(error "${output}\nexit status ${statuses}")
  endif()
  _cuda_arch_auto_return(${record} error launches)
endfunction()

# Links the trial's object with one from the project's C++ compiler, in the caller's `directory`,
# as CMake will link the project.
function(_cuda_arch_auto_mixed_link error_out runtime_out setup toolkit)
  set(${error_out} "" PARENT_SCOPE)
  if(NOT ${setup}.cxx OR CMAKE_HOST_WIN32)
    return()
  endif()
  _cuda_arch_auto_newer_runtime(runtime "${${setup}.host}" "${${setup}.cxx}")
  _cuda_arch_auto_library(cudart ${toolkit} cudart_static)
  if(NOT cudart)
    _cuda_arch_auto_library(cudart ${toolkit} cudart)
  endif()
  set(definitions "${${setup}.options}")
  list(FILTER definitions INCLUDE REGEX "^-D")
  execute_process(
    COMMAND
      "${${setup}.cxx}" ${definitions} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../probe/partner.cpp"
      trial.o ${runtime} "${cudart}" -ldl -lrt -lpthread -o mixed
    WORKING_DIRECTORY "${directory}"
    RESULT_VARIABLE status
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
  )
  if(NOT status EQUAL 0)
    _cuda_arch_auto_first_error(cause "${output}")
    set(
      ${error_out}
      "error: its code does not link with that of ${${setup}.cxx}: ${cause}"
      PARENT_SCOPE
    )
  endif()
  set(${runtime_out} "${runtime}" PARENT_SCOPE)
endfunction()
