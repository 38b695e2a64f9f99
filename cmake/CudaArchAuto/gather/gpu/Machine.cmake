# The GPUs to build for: those of this machine, those behind a launcher, or those in machine files.
_cuda_arch_auto_use(
  decide/ArchLists gather/gpu/Driver gather/gpu/Helper gather/gpu/Launcher gather/gpu/MachineFile
  support/Record
)

# The record has the fields of _cuda_arch_auto_ask_driver, with the further statuses `files` and
# `cross`. Its `probe` is empty unless the GPUs can be launched on, and its `refusal` can also be
# about a machine file. The command adds two fields to <settings>: a `probe_program` that is already
# built, and a `shared_directory` in place of the build tree.
function(_cuda_arch_auto_machine machine settings)
  _cuda_arch_auto_launcher(route)
  _cuda_arch_auto_launcher_here(route.launcher "${route.launcher}")
  string(SHA1 key "${${settings}.machine} ${${settings}.is_cross} ${route.launcher}")
  _cuda_arch_auto_recall(found "machine.${key}")
  if(found.fields STREQUAL "")
    set(
      blank
      probe
      launcher
      refusal
      devices
      gpus
      driver
      json
      library
      status
      cause
      fix
    )
    list(TRANSFORM blank PREPEND found. OUTPUT_VARIABLE variables)
    _cuda_arch_auto_clear(${variables})
    if(NOT route.refusal STREQUAL "")
      set(found.refusal "${route.refusal}")
    elseif(NOT ${settings}.machine STREQUAL "")
      _cuda_arch_auto_machine_from_files(found "${${settings}.machine}")
    elseif(${settings}.is_cross)
      set(found.status cross)
      set(found.cause "this is a cross-compilation")
    else()
      _cuda_arch_auto_probed_machine(found route ${settings})
    endif()
    list(APPEND found.fields ${blank})
    list(REMOVE_DUPLICATES found.fields)
    _cuda_arch_auto_remember("machine.${key}" found)
  endif()
  _cuda_arch_auto_pass_on(${machine} found)
endfunction()

function(_cuda_arch_auto_probed_machine machine route settings)
  if("probe_program" IN_LIST ${settings}.fields)
    set(helper.program "${${settings}.probe_program}")
    set(${route}.shared "${${settings}.shared_directory}")
  else()
    set(compilers ${${settings}.pins.cxx} ${${settings}.pins.host})
    _cuda_arch_auto_helper(helper probe/driver_probe.cpp ${compilers} installed project)
  endif()
  if(helper.program STREQUAL "")
    set(status unknown)
    set(cause "the probe did not compile with ${helper.error}")
    set(fix "Install a C++ compiler, or name one in CXX.")
    _cuda_arch_auto_return(${machine} status cause fix)
    return()
  endif()
  set(${route}.probe "${helper.program}")
  set(${route}.timeout ${${settings}.timeout})
  list(APPEND ${route}.fields probe timeout)
  _cuda_arch_auto_ask_driver(probed ${route})
  _cuda_arch_auto_pass_on(${machine} probed)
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
        set(label.${gpu} "${file.label.${gpu}}")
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
