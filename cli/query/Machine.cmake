# The settings and the machine as a configure would see them, with the command's options on top.
_cuda_arch_auto_use(gather/Cache gather/gpu/Machine gather/settings/Settings)

include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Exchange.cmake")

function(_cuda_arch_auto_requested_settings settings)
  _cuda_arch_auto_argument(CUDA_ARCH_AUTO_MACHINE machines)
  _cuda_arch_auto_settings(requested)
  set(requested.download OFF) # A question installs nothing.

  # The command brings the probe ready built, so it needs no compiler.
  _cuda_arch_auto_argument(requested.probe_program driver_probe)
  # A launcher's node has a temporary directory of its own, but usually shares the home directory.
  set(requested.shared_directory "")
  if(NOT "$ENV{CUDA_ARCH_AUTO_LAUNCHER}${CUDA_ARCH_AUTO_LAUNCHER}" STREQUAL "")
    _cuda_arch_auto_user_cache(requested.shared_directory)
  endif()
  if(requested.shared_directory STREQUAL "")
    set(requested.shared_directory "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  list(APPEND requested.fields probe_program shared_directory)
  _cuda_arch_auto_pass_on(${settings} requested)
endfunction()

# For a query about the machine alone, which a wrong pin of a toolkit must not stop.
function(_cuda_arch_auto_requested_machine machine)
  _cuda_arch_auto_requested_settings(settings)
  if(NOT settings.refusal STREQUAL settings.pins.refusal)
    _cuda_arch_auto_refuse_if("${settings.refusal}")
  endif()
  _cuda_arch_auto_machine(found settings)
  _cuda_arch_auto_refuse_if("${found.refusal}")
  _cuda_arch_auto_pass_on(${machine} found)
endfunction()

# Why <machine> lacks GPUs and what to do, on a line each; empty if nothing is amiss.
function(_cuda_arch_auto_machine_trouble out machine)
  set(text "")
  if(NOT ${machine}.cause STREQUAL "")
    set(text "${${machine}.cause}.")
    _cuda_arch_auto_add_line(text "${${machine}.fix}")
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()
