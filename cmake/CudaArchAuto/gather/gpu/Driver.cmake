# The first step of the probe: asking the driver for its GPUs.
_cuda_arch_auto_use(
  decide/ProbeResult gather/gpu/Launcher gather/gpu/MachineFile support/Messages support/Process
  support/Record
)

# Asks along <route>, a record of the `probe` command, the driver's `timeout` and the fields of
# _cuda_arch_auto_launcher. <machine> has those, the fields of a machine file, and:
#   library      the driver that was loaded
#   status       ok, absent (no driver), empty (no GPU), broken, or unknown (the probe did not run)
#   cause, fix   why GPUs are missing, and what to do
#   refusal      why the launcher failed
# A build tree keeps the answer that a launcher brought, since each one costs a job.
function(_cuda_arch_auto_ask_driver machine route)
  _cuda_arch_auto_unpack(${route})
  string(SHA1 key "${launcher}")
  set(ran.refusal "")
  if(launcher STREQUAL "")
    _cuda_arch_auto_execute(ran COMMAND ${probe} ${timeout})
  elseif("$CACHE{_CUDA_ARCH_AUTO_NODE_GPUS}" MATCHES "^${key} (.*)")
    set(ran.output "${CMAKE_MATCH_1}")
    set(ran.status 0)
    _cuda_arch_auto_explain("this build tree has the launcher's earlier answer")
  else()
    unset(_CUDA_ARCH_AUTO_NODE_LAUNCHES CACHE)
    _cuda_arch_auto_queue_probe(ran ${route} "list the GPUs" "")
  endif()
  string(REGEX MATCH "{\"format\": 1, [^\r\n]*\"code\": -?[0-9]+}" answer "${ran.output}")
  _cuda_arch_auto_read_machine(file "${answer}")
  _cuda_arch_auto_diagnose(diagnosis file ran ${route})
  _cuda_arch_auto_unpack(file)
  _cuda_arch_auto_unpack(diagnosis)
  if(status STREQUAL "ok" AND NOT launcher STREQUAL "")
    set(_CUDA_ARCH_AUTO_NODE_GPUS "${key} ${answer}" CACHE INTERNAL "")
  endif()
  set(refusal "${ran.refusal}")
  _cuda_arch_auto_return(${machine} ${${route}.fields} ${file.fields} ${diagnosis.fields} refusal)
endfunction()

# The `library`, `status`, `cause` and `fix` for the probe's answer <file>, from the process <ran>.
function(_cuda_arch_auto_diagnose record file ran route)
  foreach(
    key
    library
    absent
    error
    call
    code
  )
    string(JSON ${key} ERROR_VARIABLE is_missing GET "${${file}.json}" ${key})
    if(is_missing)
      set(${key} "")
    endif()
  endforeach()
  set(status broken)
  set(fix "Check that nvidia-smi works.")
  if(${ran}.status EQUAL 124)
    set(cause "the driver timed out, with no answer in ${${route}.timeout} s")
    string(APPEND fix " CUDA_ARCH_AUTO_TIMEOUT allows more time.")
  elseif(NOT ${ran}.output MATCHES "{\"format\": 1, ")
    set(status unknown)
    set(cause "the probe could not run (${${ran}.status})")
    set(fix "Check that the build directory may hold programs.")
  elseif(NOT ${file}.error STREQUAL "")
    set(cause "the driver crashed the probe")
  elseif(NOT absent STREQUAL "")
    set(status absent)
    set(cause "no NVIDIA driver is installed (${absent} was not found)")
    set(fix "Install the driver or, in a container, pass the GPUs in (docker run --gpus all).")
  elseif(library STREQUAL "")
    set(cause "the driver cannot be loaded: ${error}")
    set(fix "Reinstall the driver or, in a container, pass the GPUs in (docker run --gpus all).")
  elseif(call STREQUAL "count")
    set(cause "the driver ${library} reports an impossible number of GPUs, ${code}")
  elseif(NOT code EQUAL 0 AND NOT code EQUAL 100)
    _cuda_arch_auto_explain_code(cause fix "${call}" ${code})
    set(cause "the driver ${library} does not work: ${cause}")
  elseif(NOT ${file}.impossible STREQUAL "")
    set(cause "the driver ${library} gave a bad answer: ${${file}.impossible}")
  elseif(NOT ${file}.gpus STREQUAL "")
    set(status ok)
    _cuda_arch_auto_clear(cause fix)
  else()
    set(status empty)
    set(cause "the driver found no device")
    if(DEFINED ENV{CUDA_VISIBLE_DEVICES})
      set(cause "${cause} under CUDA_VISIBLE_DEVICES=\"$ENV{CUDA_VISIBLE_DEVICES}\"")
      set(fix "Unset CUDA_VISIBLE_DEVICES.")
    endif()
  endif()
  if(status MATCHES "^(absent|empty)$" AND NOT ${route}.launcher STREQUAL "")
    set(status broken)
    string(PREPEND cause "behind the launcher, ")
    set(fix "Make CUDA_ARCH_AUTO_LAUNCHER ask for a GPU, as --gres=gpu:1 does for srun.")
  elseif(cause AND EXISTS /usr/lib/wsl/lib/libcuda.so.1 AND NOT library MATCHES "^$|/wsl/")
    set(status broken)
    set(fix "${library} shadows the driver of WSL: put /usr/lib/wsl/lib first on LD_LIBRARY_PATH.")
  endif()
  _cuda_arch_auto_return(${record} library status cause fix)
endfunction()
