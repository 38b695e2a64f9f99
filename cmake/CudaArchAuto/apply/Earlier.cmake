# Re-configuring without deciding again. A build tree keeps its last decision, which holds as long
# as the inputs, the driver's answer and every file that was looked at are the same.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/../gather/Machine.cmake")

# The decision that was kept for the <settings> with <fingerprint>; it has no fields if none holds.
function(_cuda_arch_auto_earlier_decision decision settings fingerprint)
  set(${decision}.fields "" PARENT_SCOPE)
  _cuda_arch_auto_work_directory(work)
  _cuda_arch_auto_sound_file(file "${work}/decisions" ${fingerprint})
  if(file AND ${settings}.refusal STREQUAL "")
    file(READ "${file}" code)
    cmake_language(EVAL CODE "${code}")
    _cuda_arch_auto_circumstances(now ${settings} "${kept.watched}")
    if(now STREQUAL kept.circumstances)
      _cuda_arch_auto_pass_on(${decision} kept)
    endif()
  endif()
endfunction()

function(_cuda_arch_auto_circumstances out settings watched)
  _cuda_arch_auto_machine(machine ${settings})
  _cuda_arch_auto_fingerprint(answer machine)
  _cuda_arch_auto_driver_state(state machine)
  _cuda_arch_auto_stamp(stamps ${watched})
  _cuda_arch_auto_cache_key(key "${answer} ${state} ${stamps} $ENV{CUDACXX}")
  set(${out} ${key} PARENT_SCOPE)
endfunction()

# Keeps <decision>, unless it rests on something that no stamp shows: a GPU that was busy, or a
# compiler behind a wrapper.
function(_cuda_arch_auto_keep_decision decision)
  set(settings ${decision}.settings)
  if(NOT ${decision}.refusal STREQUAL "" OR NOT ${settings}.pins.is_enabled)
    return()
  elseif(NOT ${decision}.probe.status MATCHES "^(verified|not-run)$")
    return()
  endif()
  foreach(program IN LISTS ${decision}.compiler ${decision}.host ${decision}.is_mixed)
    _cuda_arch_auto_is_real_compiler(is_real "${program}")
    if(NOT is_real OR ${decision}.toolkit.wrapper)
      return()
    endif()
  endforeach()

  get_property(watched GLOBAL PROPERTY _cuda_arch_auto.stamped)
  list(APPEND watched "${${decision}.compiler}")
  foreach(pin IN LISTS ${settings}.pins.names)
    list(APPEND watched "${${settings}.pins.path.${pin}}")
  endforeach()
  foreach(
    part
    IN
    ITEMS data decide gather probe resolve
  )
    list(APPEND watched "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../${part}")
  endforeach()
  list(REMOVE_DUPLICATES watched)
  _cuda_arch_auto_copy(kept ${decision})
  set(kept.watched "${watched}")
  _cuda_arch_auto_circumstances(kept.circumstances ${settings} "${watched}")

  set(code "")
  foreach(field IN LISTS kept.fields ITEMS fields watched circumstances)
    _cuda_arch_auto_cmake_string(value "${kept.${field}}")
    string(APPEND code "set(kept.${field} ${value})\n")
  endforeach()
  _cuda_arch_auto_work_directory(work)
  _cuda_arch_auto_write("${work}/entry.txt" "${code}")
  file(MAKE_DIRECTORY "${work}/decisions")
  _cuda_arch_auto_store("${work}/decisions" ${kept.key} "${work}/entry.txt")
  file(REMOVE "${work}/entry.txt")
endfunction()
