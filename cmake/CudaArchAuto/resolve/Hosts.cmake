# Finding a host compiler that works with a toolkit.
_cuda_arch_auto_use(
  gather/gpu/ProbeKernel gather/toolkit/HostCompilers gather/toolkit/Trial support/Record
  support/Text
)

# Tries <setup> with each host compiler that is allowed, until one works. The record has the `host`,
# `host_why`, `is_mixed`, `runtime`, `trial_key` and `launches`; or else the `problems`, and all
# that the compilers printed as `host_output`.
function(
  _cuda_arch_auto_try_hosts
  record
  setup
  toolkit
  settings
  machine
)
  _cuda_arch_auto_first_host(first ${settings})
  set(host "${first.host}")
  set(host_why "${first.why}")
  _cuda_arch_auto_clear(others tried problems host_output)
  while(TRUE)
    get_filename_component(host_file "${host}" REALPATH)
    if(NOT "${host_file}." IN_LIST tried)
      list(APPEND tried "${host_file}.")
      _cuda_arch_auto_start_host(${setup} "${host}" ${toolkit} ${settings})
      _cuda_arch_auto_launch(kernel ${setup} ${toolkit} ${machine})
      _cuda_arch_auto_finish_trial(trial ${${setup}.key})
      if("${trial.error}${kernel.error}" STREQUAL "")
        _cuda_arch_auto_clear(problems host_output)
        break()
      endif()
      _cuda_arch_auto_first_error(cause "${trial.error}\n${kernel.error}")
      set(name "${host}${${settings}.pins.clang}")
      if(name STREQUAL "")
        set(name "its default host compiler")
      endif()
      _cuda_arch_auto_add_line(problems "It fails with ${name}: ${cause}")
      string(APPEND host_output "${trial.error}${kernel.error}")
      set(kernel.launches "")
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
  set(is_mixed "${${setup}.cxx}")
  set(trial_key "${${setup}.key}")
  set(runtime "${trial.runtime}")
  set(launches "${kernel.launches}")
  _cuda_arch_auto_return(
    ${record}
    host host_why is_mixed runtime trial_key launches problems host_output
  )
endfunction()

# Completes <setup>, which has its `compiler` and `root`, for <host>, and starts its trial.
function(_cuda_arch_auto_start_host setup host toolkit settings)
  set(compiler "${${setup}.compiler}")
  set(root "${${setup}.root}")
  set(is_clang "${${settings}.pins.clang}")
  set(options "${${settings}.pins.options}")
  set(cxx "${${settings}.pins.cxx}")
  get_filename_component(host_file "${host}${is_clang}" REALPATH)
  get_filename_component(cxx_file "${cxx}" REALPATH)
  if("${host}${is_clang}" STREQUAL "" OR host_file STREQUAL cxx_file OR ${settings}.is_cross)
    set(cxx "")
  endif()
  foreach(field IN ITEMS host is_clang options cxx)
    set(${setup}.${field} "${${field}}")
  endforeach()
  _cuda_arch_auto_trial_key(key ${setup} ${toolkit})
  _cuda_arch_auto_start_trial(${key} ${setup} ${toolkit})
  _cuda_arch_auto_return(${setup} host is_clang options cxx key)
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
