# The repair rule: the least change that makes someone else's list build and serve the GPUs.
_cuda_arch_auto_use(decide/ArchLists decide/GpuToArch decide/RunsOn support/Record support/Text)

# Repairs <list>, which is in CMake's spelling, under <decision>. <elsewhere> has the entries of the
# project's other lists. The record has:
#   architectures   the result; it is <list> itself if nothing has to change
#   dropped         the archs that the toolkit lacks
#   added           the entries that were added for a GPU
#   special         the GPUs that the list is left to miss, since it is a special path
#   note            what changed or was left, as a phrase; empty if there is nothing to say
function(_cuda_arch_auto_repair repair list elsewhere decision)
  _cuda_arch_auto_clear(dropped added special note kept)
  set(architectures "${list}")
  set(ours "${${decision}.architectures}")
  _cuda_arch_auto_entries_of(entries "${list}" ${decision}.toolkit)
  foreach(entry IN LISTS entries)
    string(REGEX MATCH "^[0-9]+[af]?" arch ${entry})
    if(arch IN_LIST ${decision}.toolkit.archs)
      list(APPEND kept ${entry})
    else()
      list(APPEND dropped ${arch})
    endif()
  endforeach()

  # The `f` variant runs wherever the plain arch does, so that is the one to keep.
  _cuda_arch_auto_clashing(clashing "${kept}")
  list(TRANSFORM clashing APPEND -real)
  _cuda_arch_auto_difference(kept "${kept}" "${clashing}")

  if(ours STREQUAL "OFF")
    set(dropped "")
  elseif(list MATCHES "^(native)?$" OR (entries AND NOT kept))
    set(architectures "${ours}")
  elseif(entries)
    _cuda_arch_auto_missed_gpus(missed "${entries}" "${kept}" "${elsewhere}" ${decision})
    _cuda_arch_auto_unpack(missed)
    set(is_users "${${decision}.settings.is_users_list}")
    if(NOT special AND (${decision}.settings.override OR (is_users AND (added OR dropped OR clashing))))
      _cuda_arch_auto_with_variants(architectures "${kept}" ${decision})
    elseif(added OR dropped OR clashing)
      _cuda_arch_auto_merge(architectures ${kept} ${added})
    endif()
    if(architectures STREQUAL entries)
      set(architectures "${list}")
    endif()
  endif()
  _cuda_arch_auto_repair_note(
    note "${list}" "${architectures}" "${dropped}" "${special}" ${decision}
  )
  _cuda_arch_auto_return(${repair} architectures dropped added special note)
endfunction()

# The plain archs whose SASS <list> builds beside that of their `f` variant, which nvcc refuses.
function(_cuda_arch_auto_clashing out list)
  _cuda_arch_auto_split(sass ptx "${list}")
  string(REGEX MATCHALL "[0-9]+f" families "${sass}")
  string(REPLACE f "" families "${families}")
  _cuda_arch_auto_common(clashing "${families}" "${sass}")
  set(${out} "${clashing}" PARENT_SCOPE)
endfunction()

# The numbered entries that <list> stands for with <toolkit>. There are none if it has anything
# that cannot be judged, such as OFF or a generator expression.
function(_cuda_arch_auto_entries_of out list toolkit)
  if(list MATCHES "^all(-major)?$")
    _cuda_arch_auto_all(list ${list} "${${toolkit}.archs}" 0)
  elseif(NOT "${list};" MATCHES "^([0-9]+[af]?(-real|-virtual)?;+)+$")
    set(list "")
  endif()
  _cuda_arch_auto_merge(list ${list})
  set(${out} "${list}" PARENT_SCOPE)
endfunction()

# The same under <decision>, where `native` is SASS for the GPUs seen, as it is to CMake and nvcc.
function(_cuda_arch_auto_built_entries out list decision)
  if(list STREQUAL "native")
    list(TRANSFORM ${decision}.request.seen APPEND -real OUTPUT_VARIABLE list)
  endif()
  _cuda_arch_auto_entries_of(list "${list}" ${decision}.toolkit)
  set(${out} "${list}" PARENT_SCOPE)
endfunction()

# The GPUs that a build under <decision> is for. A fallback names none. A list of the user's own,
# and the override, leave out the GPUs that were seen but not asked for.
function(_cuda_arch_auto_build_gpus out decision)
  set(gpus "${${decision}.required}")
  if(${decision}.request.keywords AND NOT ${decision}.request.is_fallback)
    string(REGEX MATCHALL "[0-9]+" gpus "${${decision}.architectures};${gpus}")
  endif()
  if(NOT ${decision}.settings.is_users_list AND NOT ${decision}.settings.override)
    list(APPEND gpus ${${decision}.request.seen})
  endif()
  _cuda_arch_auto_sorted(gpus ${gpus})
  set(${out} "${gpus}" PARENT_SCOPE)
endfunction()

# The `added` and `special` of _cuda_arch_auto_repair. <kept> are the <entries> that can be built.
function(
  _cuda_arch_auto_missed_gpus
  record
  entries
  kept
  elsewhere
  decision
)
  _cuda_arch_auto_clear(added special)
  _cuda_arch_auto_number(lowest "${entries}")
  _cuda_arch_auto_build_gpus(gpus ${decision})
  set(archs "${${decision}.toolkit.archs}")
  foreach(gpu IN LISTS gpus)
    _cuda_arch_auto_entry_for_gpu(entry ${gpu} "${archs}" 0 "${${decision}.request.variant}")
    _cuda_arch_auto_runs_as(how "${kept};${added}" ${gpu})
    if(how STREQUAL "sass" OR NOT entry OR (how AND entry MATCHES "-virtual"))
      continue()
    endif()
    _cuda_arch_auto_runs_as(is_served "${elsewhere}" ${gpu})
    if(NOT "${kept};" MATCHES "[0-9][-;]" OR (gpu LESS lowest AND is_served))
      list(APPEND special ${gpu})
    else()
      list(APPEND added ${entry})
    endif()
  endforeach()
  if(NOT gpus AND NOT "${kept};" MATCHES "[0-9][-;]")
    set(special none) # With no GPU to serve, it is still no list for the override to replace.
  endif()
  _cuda_arch_auto_return(${record} added special)
endfunction()

# The list of <decision>, where an `a` or `f` variant among <entries> stands in for the arch that it
# serves. The project's code may need that variant.
function(_cuda_arch_auto_with_variants out entries decision)
  string(REGEX MATCHALL "[0-9]+[af]" variants "${entries}")
  _cuda_arch_auto_split(sass ptx "${entries}")
  set(result "")
  foreach(entry IN LISTS ${decision}.architectures)
    _cuda_arch_auto_number(gpu ${entry})
    _cuda_arch_auto_best_sass(variant ${gpu} "${variants}")
    if(variant AND variant IN_LIST ptx)
      set(entry ${variant})
    elseif(variant)
      set(entry ${variant}-real)
    endif()
    list(APPEND result ${entry})
  endforeach()
  _cuda_arch_auto_merge(result ${result})
  set(${out} "${result}" PARENT_SCOPE)
endfunction()

function(
  _cuda_arch_auto_repair_note
  out
  list
  result
  dropped
  special
  decision
)
  set(note "")
  if(list STREQUAL "" AND NOT result STREQUAL "")
    set(note "gave the list \"${result}\"")
  elseif(NOT result STREQUAL list)
    set(note "replaced \"${list}\" with \"${result}\"")
  endif()
  if(dropped)
    _cuda_arch_auto_dotted(dropped "${dropped}")
    list(JOIN dropped ", " dropped)
    string(APPEND note " (CUDA ${${decision}.toolkit.version} cannot build ${dropped})")
  endif()
  if(special MATCHES "[0-9]")
    _cuda_arch_auto_dotted(special "${special}")
    list(JOIN special ", " special)
    _cuda_arch_auto_add_line(note "\"${result}\" is a special path, and has no code for ${special}")
  endif()
  string(REPLACE "\n" "; " note "${note}")
  set(${out} "${note}" PARENT_SCOPE)
endfunction()
