# The first step of the probe: asking the driver for its GPUs.
_cuda_arch_auto_use(
  decide/ArchLists decide/ProbeResult gather/Cache gather/gpu/MachineFile support/Files
  support/Record support/Text
)

# Builds the C++11 <source> with <compiler>, or takes it from the cache. <out> is the program in the
# build tree. If it cannot be built, <out> is empty and <out>.error says why.
function(_cuda_arch_auto_host_program out source compiler)
  get_filename_component(name "${source}" NAME_WE)
  get_filename_component(directory "${source}" DIRECTORY)
  _cuda_arch_auto_work_directory(work)
  _cuda_arch_auto_glob(headers "${directory}" "*.h")
  _cuda_arch_auto_stamp(facts "${compiler}")
  foreach(file IN LISTS headers ITEMS "${source}")
    file(SHA1 "${file}" hash)
    string(APPEND facts ${hash})
  endforeach()
  _cuda_arch_auto_cache_key(key "${facts}")
  _cuda_arch_auto_cache_find(cached ${key})

  set(program "${work}/${name}")
  set(options -std=c++11 -o ${name}.new -ldl)
  if(CMAKE_HOST_WIN32)
    string(APPEND program .exe)
    set(options /nologo /EHsc /link /OUT:${name}.new)
  endif()
  set(error "")
  if(cached STREQUAL "")
    _cuda_arch_auto_run(error "${work}" "${compiler}" "${source}" ${options})
    if(error STREQUAL "" AND EXISTS "${work}/${name}.new")
      _cuda_arch_auto_cache_add(${key} "${work}/${name}.new")
      _cuda_arch_auto_cache_find(cached ${key})
    endif()
  endif()
  if(cached STREQUAL "")
    _cuda_arch_auto_first_error(error "${error}")
    set(program "")
  else()
    file(CREATE_LINK "${cached}" "${program}" COPY_ON_ERROR)
    file(
      CHMOD "${program}"
      PERMISSIONS
        OWNER_READ
        OWNER_WRITE
        OWNER_EXECUTE
        GROUP_READ
        GROUP_EXECUTE
        WORLD_READ
        WORLD_EXECUTE
    )
  endif()
  set(${out} "${program}" PARENT_SCOPE)
  set(${out}.error "${error}" PARENT_SCOPE)
endfunction()

# Text that changes with the driver and its answer, and at every boot.
function(_cuda_arch_auto_driver_state out machine)
  if(EXISTS /proc/sys/kernel/random/boot_id)
    file(READ /proc/sys/kernel/random/boot_id boot)
  else()
    string(TIMESTAMP boot "%Y-%m-%d")
  endif()
  _cuda_arch_auto_stamp(library "${${machine}.library}")
  set(${out} "${boot} ${library} ${${machine}.json}" PARENT_SCOPE)
endfunction()

# Runs the probe <program>, also from a script. The record has the fields of a machine file,
# `label.<gpu>`, `driver.<gpu>`, the `library` that was loaded, and:
#   status       ok, absent (no driver), empty (no GPU), broken, or unknown (the probe did not run)
#   cause, fix   why GPUs are missing, and what to do
function(_cuda_arch_auto_ask_driver machine program timeout)
  execute_process(
    COMMAND "${program}" ${timeout}
    RESULT_VARIABLE exit
    OUTPUT_VARIABLE answer
    ERROR_QUIET
  )
  _cuda_arch_auto_read_machine(file "${answer}")
  foreach(key IN ITEMS library error call code)
    string(JSON file.${key}_text ERROR_VARIABLE is_missing GET "${file.json}" ${key})
    if(is_missing)
      set(file.${key}_text "")
    endif()
  endforeach()
  _cuda_arch_auto_diagnose(diagnosis file "${exit}" ${timeout})

  set(details "")
  foreach(gpu IN LISTS file.gpus)
    _cuda_arch_auto_dotted(dotted ${gpu})
    set(label.${gpu} "${file.name.${gpu}} (${dotted})")
    set(driver.${gpu} "${file.driver}")
    list(APPEND details label.${gpu} driver.${gpu})
  endforeach()
  foreach(field IN ITEMS devices gpus driver json)
    set(${field} "${file.${field}}")
  endforeach()
  foreach(field IN ITEMS status cause fix)
    set(${field} "${diagnosis.${field}}")
  endforeach()
  set(library "${file.library_text}")
  _cuda_arch_auto_return(${machine} devices gpus driver json library status cause fix ${details})
endfunction()

# The `status`, `cause` and `fix` for the probe's answer <file> and its <exit> status.
function(_cuda_arch_auto_diagnose record file exit timeout)
  set(library "${${file}.library_text}")
  set(code "${${file}.code_text}")
  set(status broken)
  set(fix "Check that nvidia-smi works.")
  if(exit EQUAL 124)
    set(cause "the driver timed out, with no answer in ${timeout} s")
    string(APPEND fix " CUDA_ARCH_AUTO_TIMEOUT allows more time.")
  elseif(NOT exit MATCHES "^(0|70)$")
    set(status unknown)
    set(cause "the probe could not run (${exit})")
    set(fix "Check that the build directory may hold programs.")
  elseif(NOT exit EQUAL 0 OR NOT ${file}.error STREQUAL "")
    set(cause "the driver crashed the probe")
  elseif(${file}.error_text MATCHES "^(libcuda.so.1|nvcuda.dll): .*No such file")
    set(status absent)
    set(cause "no NVIDIA driver is installed (${CMAKE_MATCH_1} was not found)")
    set(fix "Install the driver or, in a container, pass the GPUs in (docker run --gpus all).")
  elseif(library STREQUAL "")
    set(cause "the driver cannot be loaded: ${${file}.error_text}")
    set(fix "Reinstall the driver or, in a container, pass the GPUs in (docker run --gpus all).")
  elseif(${file}.call_text STREQUAL "count")
    set(cause "the driver ${library} reports an impossible number of GPUs, ${code}")
  elseif(NOT code EQUAL 0 AND NOT code EQUAL 100)
    _cuda_arch_auto_explain_code(cause fix "${${file}.call_text}" ${code})
    set(cause "the driver ${library} does not work: ${cause}")
  elseif(NOT ${file}.impossible STREQUAL "")
    set(cause "the driver ${library} gave a bad answer: ${${file}.impossible}")
  elseif(NOT ${file}.gpus STREQUAL "")
    set(status ok)
    _cuda_arch_auto_clear(cause fix)
  elseif(DEFINED ENV{CUDA_VISIBLE_DEVICES})
    set(status empty)
    set(
      cause
      "the driver shows no device under CUDA_VISIBLE_DEVICES=\"$ENV{CUDA_VISIBLE_DEVICES}\""
    )
    set(fix "Unset CUDA_VISIBLE_DEVICES.")
  else()
    set(status empty)
    set(cause "the driver found no device")
  endif()
  if(
    NOT status STREQUAL "ok"
    AND EXISTS /usr/lib/wsl/lib/libcuda.so.1
    AND NOT library MATCHES "^$|/wsl/"
  )
    set(status broken)
    set(fix "${library} shadows the driver of WSL: put /usr/lib/wsl/lib first on LD_LIBRARY_PATH.")
  endif()
  _cuda_arch_auto_return(${record} status cause fix)
endfunction()
