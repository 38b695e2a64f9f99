# Finding a host compiler that works with a toolkit.
_cuda_arch_auto_use(
  gather/gpu/ProbeKernel gather/toolkit/HostCompilers gather/toolkit/Trial support/Messages
  support/Record support/Text
)

# Tries the host compilers in turn with <toolkit> and its <setup>. The record has the `host` that
# works, `host_why`, `runtime`, `launches`, and the project's `other_cxx_compiler` if that is not
# the host; or else the `fault`, the `problems`, and the compilers' `output`.
function(_cuda_arch_auto_try_hosts record setup toolkit job)
  set(settings ${job}.settings)
  _cuda_arch_auto_first_host(first ${settings})
  set(host "${first.host}")
  set(host_why "${first.why}")
  _cuda_arch_auto_clear(others tried problems output)
  while(TRUE)
    get_filename_component(host_file "${host}" REALPATH)
    if(NOT "${host_file}." IN_LIST tried)
      list(APPEND tried "${host_file}.")
      _cuda_arch_auto_start_host(${setup} "${host}" ${toolkit} ${settings})
      _cuda_arch_auto_try_host(trial ${setup} ${toolkit} ${job}.machine)
      _cuda_arch_auto_add_line(problems "${trial.problem}")
      string(APPEND output "${trial.error}")
      if(NOT trial.fault STREQUAL "host")
        set(problems "${trial.problem}") # It works, or no other compiler would help.
        break()
      endif()
    endif()
    if(NOT first.is_fixed)
      set(first.is_fixed TRUE)
      set(host_why "since nvcc fails with ${host}")
      if(host STREQUAL "")
        set(host_why "since no other C++ compiler was found")
      endif()
      _cuda_arch_auto_installed_compilers(others "${${toolkit}.root}/bin")
    endif()
    if(NOT others)
      break()
    endif()
    list(POP_FRONT others host)
  endwhile()
  set(other_cxx_compiler "${${setup}.cxx}")
  set(is_mixed "${other_cxx_compiler}")
  _cuda_arch_auto_unpack(trial)
  _cuda_arch_auto_return(
    ${record} host host_why other_cxx_compiler is_mixed runtime launches fault problems output
  )
endfunction()

# Launches the probe kernel and finishes the trial of <setup>. The record has the `runtime` and the
# `launches`; or else the `fault`, the `problem`, and what the compilers printed as `error`.
function(_cuda_arch_auto_try_host record setup toolkit machine)
  set(name "${${setup}.host}${${setup}.is_clang}")
  if(name STREQUAL "")
    set(name "its default host compiler")
  endif()
  _cuda_arch_auto_explain("trying CUDA ${${toolkit}.version} with ${name}")
  _cuda_arch_auto_clear(kernel.launches kernel.error fault problem)
  if(NOT ${machine}.launcher)
    _cuda_arch_auto_launch(kernel ${setup} ${toolkit} ${machine})
  endif()
  _cuda_arch_auto_finish_trial(trial ${${setup}.key})
  if(${machine}.launcher AND trial.error STREQUAL "")
    _cuda_arch_auto_launch(kernel ${setup} ${toolkit} ${machine}) # This queues a job.
  endif()
  set(error "${trial.error}${kernel.error}")
  set(runtime "${trial.runtime}")
  set(launches "${kernel.launches}")
  if(NOT error STREQUAL "")
    set(launches "")
    _cuda_arch_auto_first_error(cause "${trial.error}\n${kernel.error}")
    set(fault host)
    set(problem "It fails with ${name}: ${cause}")
    set(nvvm "cicc[^\n]*(not found|No such|not recognized)|Unsupported \\.version|libdevice")
    if(trial.is_launchers_fault)
      list(JOIN ${setup}.launcher " " launcher)
      set(fault launcher)
      set(problem "It compiles by itself, but not through ${launcher}: ${cause}")
    elseif(NOT ${setup}.is_clang AND error MATCHES "${nvvm}")
      set(fault nvvm)
      set(problem "Its NVVM (nvvm/bin/cicc) is missing, or from another release: ${cause}")
    endif()
    _cuda_arch_auto_explain("${problem}")
  endif()
  _cuda_arch_auto_return(${record} runtime launches fault problem error)
endfunction()

# Completes <setup>, which has its `compiler` and `root`, for <host>, and starts its trial.
function(_cuda_arch_auto_start_host setup host toolkit settings)
  set(is_clang "${${settings}.pins.clang}")
  set(standard "${${settings}.needs.standard}")
  set(launcher "${${settings}.pins.checked_launcher}")
  foreach(field IN ITEMS options link_flags cxx)
    set(${field} "${${settings}.pins.${field}}")
  endforeach()
  get_filename_component(host_file "${host}${is_clang}" REALPATH)
  get_filename_component(cxx_file "${cxx}" REALPATH)
  if("${host}${is_clang}" STREQUAL "" OR host_file STREQUAL cxx_file OR ${settings}.is_cross)
    set(cxx "")
  endif()
  set(
    fields
    host
    is_clang
    standard
    launcher
    options
    link_flags
    cxx
  )
  foreach(field IN LISTS fields)
    set(${setup}.${field} "${${field}}")
  endforeach()
  _cuda_arch_auto_trial_key(key ${setup} ${toolkit})
  _cuda_arch_auto_start_trial(${key} ${setup} ${toolkit})
  _cuda_arch_auto_return(${setup} ${fields} key)
endfunction()

# The `host` compiler to try first, `why`, and whether it `is_fixed`, so that no other may be tried.
# It is empty where nvcc or clang picks its own.
function(_cuda_arch_auto_first_host record settings)
  set(pins ${settings}.pins)
  set(host "${${pins}.host}")
  set(is_fixed TRUE)
  if(${pins}.clang)
    set(host "")
    set(why "clang compiles both sides")
  elseif(${pins}.host_name STREQUAL "tree")
    set(why "enabled before the include")
  elseif(host)
    set(why "from ${${pins}.host_name}")
  elseif(${pins}.is_enabled)
    set(why "nvcc's default")
  else()
    set(host "${${pins}.cxx}")
    set(why "the project's C++ compiler")
    set(is_fixed "${${settings}.is_cross}")
  endif()
  _cuda_arch_auto_return(${record} host why is_fixed)
endfunction()
