# The GPUs to build for: those of this machine, or those in machine files.
_cuda_arch_auto_use(
  decide/ArchLists gather/gpu/Driver gather/gpu/MachineFile gather/toolkit/HostCompilers
  support/Record
)

# The record has the fields of _cuda_arch_auto_ask_driver, with the further statuses `files` and
# `cross`, and:
#   probe     the probe program, if the GPUs are local and can be launched on
#   refusal   why a machine file cannot be used
# The global property _cuda_arch_auto.probe_program can name a probe that is already built.
function(_cuda_arch_auto_machine machine settings)
  string(SHA1 key "${${settings}.machine} ${${settings}.is_cross}")
  _cuda_arch_auto_recall(found "machine.${key}")
  if(NOT found.fields)
    set(
      blank
      probe
      refusal
      devices
      gpus
      driver
      json
      library
      fix
    )
    list(TRANSFORM blank PREPEND found. OUTPUT_VARIABLE variables)
    _cuda_arch_auto_clear(${variables})
    if(NOT ${settings}.machine STREQUAL "")
      _cuda_arch_auto_machine_from_files(found "${${settings}.machine}")
    elseif(${settings}.is_cross)
      set(found.status cross)
      set(found.cause "this is a cross-compilation")
    else()
      _cuda_arch_auto_local_machine(found ${settings})
    endif()
    list(APPEND found.fields ${blank} status cause)
    list(REMOVE_DUPLICATES found.fields)
    _cuda_arch_auto_remember("machine.${key}" found)
  endif()
  _cuda_arch_auto_pass_on(${machine} found)
endfunction()

function(_cuda_arch_auto_local_machine machine settings)
  get_property(probe GLOBAL PROPERTY _cuda_arch_auto.probe_program)
  set(first_error "")
  set(source "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../probe/driver_probe.cpp")
  foreach(source_of_compilers IN ITEMS project system)
    set(compilers ${${settings}.pins.cxx} ${${settings}.pins.host})
    if(source_of_compilers STREQUAL "system" AND NOT probe)
      _cuda_arch_auto_installed_compilers(compilers "")
    endif()
    foreach(compiler IN LISTS compilers)
      if(NOT probe)
        _cuda_arch_auto_host_program(probe "${source}" "${compiler}")
        if(first_error STREQUAL "")
          set(first_error "${compiler}: ${probe.error}")
        endif()
      endif()
    endforeach()
  endforeach()

  if(probe)
    _cuda_arch_auto_ask_driver(local "${probe}" ${${settings}.timeout})
    _cuda_arch_auto_pass_on(${machine} local)
    set(${machine}.probe "${probe}" PARENT_SCOPE)
  else()
    set(status unknown)
    set(cause "the probe did not compile with ${first_error}")
    if(first_error STREQUAL "")
      set(cause "there is no C++ compiler to build the probe with")
    endif()
    set(fix "Install a C++ compiler, or name one in CXX.")
    _cuda_arch_auto_return(${machine} status cause fix)
  endif()
endfunction()

# All GPUs in the <files>. Each kind gets the oldest driver that it is found with.
function(_cuda_arch_auto_machine_from_files machine files)
  _cuda_arch_auto_clear(gpus devices driver details refusal)
  foreach(path IN LISTS files)
    _cuda_arch_auto_read_machine_file(file "${path}")
    if(NOT file.error STREQUAL "")
      set(refusal "the machine file ${path} ${file.error}")
      break()
    elseif(NOT file.impossible STREQUAL "")
      set(refusal "in the machine file ${path}, ${file.impossible}.\nWrite it as \"8.6\".")
      break()
    endif()
    list(APPEND devices ${file.devices})
    foreach(gpu IN LISTS file.gpus)
      if(NOT gpu IN_LIST gpus)
        list(APPEND gpus ${gpu})
        list(APPEND details label.${gpu} driver.${gpu})
        _cuda_arch_auto_dotted(dotted ${gpu})
        set(label.${gpu} "${file.name.${gpu}} (${dotted})")
        set(driver.${gpu} "")
      endif()
      foreach(oldest IN ITEMS driver driver.${gpu})
        if(NOT ${oldest} OR (file.driver AND file.driver VERSION_LESS ${oldest}))
          set(${oldest} "${file.driver}")
        endif()
      endforeach()
    endforeach()
  endforeach()
  _cuda_arch_auto_sorted(gpus ${gpus})
  set(status files)
  set(cause "")
  if(gpus STREQUAL "")
    set(cause "the machine files list no device")
  endif()
  _cuda_arch_auto_return(${machine} gpus devices driver status cause refusal ${details})
endfunction()
