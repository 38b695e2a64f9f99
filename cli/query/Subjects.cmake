# The GPUs and drivers that `inspect` judges for.
_cuda_arch_auto_use(
  data/Releases data/Table decide/ArchLists decide/Request gather/gpu/MachineFile support/Record
)

include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Exchange.cmake")

# The CUDA version that --driver <text> means. nvidia-smi shows both that and the driver's own
# number, such as 550.54.14, and people copy either.
function(_cuda_arch_auto_read_driver_option out text)
  _cuda_arch_auto_read_driver_version(version "${text}")
  if(text MATCHES "^ *[Rr]?([3-9][0-9][0-9])(\\.[0-9]+)* *$")
    set(branch ${CMAKE_MATCH_1})
    _cuda_arch_auto_keys(releases releases)
    foreach(release IN LISTS releases)
      _cuda_arch_auto_row(row releases ${release})
      if(row.driver LESS_EQUAL branch)
        set(version ${release})
      endif()
    endforeach()
  endif()
  if(version STREQUAL "" AND NOT text STREQUAL "")
    _cuda_arch_auto_refuse_if(
      "cannot use --driver.\n  ${text}\nWrite a CUDA version such as 12.4, or a driver such as 550.54."
    )
  endif()
  set(${out} "${version}" PARENT_SCOPE)
endfunction()

# The `gpus` that --gpu <text> names, with a `label.<gpu>` each, and whether it `wants_local` ones.
function(_cuda_arch_auto_read_gpu_option record text)
  _cuda_arch_auto_parse_input(named --gpu "${text}")
  _cuda_arch_auto_refuse_if("${named.error}")
  if(NOT named.keywords MATCHES "^(auto)?$")
    _cuda_arch_auto_refuse_if(
      "cannot use --gpu.\n  ${text}\nName GPUs, such as 8.6, sm_86, H100 or Ampere, or write auto."
    )
  endif()
  set(wants_local "${named.keywords}")
  string(REGEX MATCHALL "[0-9]+" numbers "${named.entries}")
  _cuda_arch_auto_sorted(gpus ${numbers} ${named.gpus})
  foreach(gpu IN LISTS gpus)
    _cuda_arch_auto_dotted(dotted ${gpu})
    set(label.${gpu} "GPU ${dotted}")
    if(gpu IN_LIST named.gpus)
      set(label.${gpu} "${named.label.${gpu}}")
    endif()
  endforeach()
  list(TRANSFORM gpus PREPEND label. OUTPUT_VARIABLE labels)
  _cuda_arch_auto_return(${record} gpus wants_local ${labels})
endfunction()

# The `gpus`, each with a `label.<gpu>` and a `driver.<gpu>`, or a `note` on why there are none.
# `is_local` says whether this machine is among those judged for.
function(_cuda_arch_auto_subjects record)
  _cuda_arch_auto_argument(gpu_option gpus)
  _cuda_arch_auto_argument(driver_option driver)
  _cuda_arch_auto_argument(machine_files machines)
  _cuda_arch_auto_read_driver_option(driver "${driver_option}")
  if(NOT gpu_option STREQUAL "")
    _cuda_arch_auto_read_gpu_option(named "${gpu_option}")
  endif()
  set(is_local FALSE)
  if(NOT named.gpus OR named.wants_local OR NOT machine_files STREQUAL "")
    # Included here, as most of the time of `inspect --gpu` goes into reading CMake code.
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Machine.cmake")
    _cuda_arch_auto_requested_machine(machine)
    if(NOT machine.status STREQUAL "files" AND machine.launcher STREQUAL "")
      set(is_local TRUE)
    endif()
  endif()

  _cuda_arch_auto_sorted(gpus ${named.gpus} ${machine.gpus})
  _cuda_arch_auto_clear(note details)
  foreach(gpu IN LISTS gpus)
    set(label.${gpu} "${named.label.${gpu}}")
    set(driver.${gpu} "${driver}")
    if(gpu IN_LIST machine.gpus)
      set(label.${gpu} "${machine.label.${gpu}}")
      if(NOT driver)
        set(driver.${gpu} "${machine.driver.${gpu}}")
      endif()
    endif()
    list(APPEND details label.${gpu} driver.${gpu})
  endforeach()
  if(NOT gpus)
    _cuda_arch_auto_machine_trouble(trouble machine)
    set(note "there is no GPU to judge for: ${trouble}\nTo name one, use --gpu or --machine.")
  endif()
  _cuda_arch_auto_return(${record} gpus note is_local ${details})
endfunction()
