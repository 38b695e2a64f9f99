# Giving each group of GroupTargets.cmake the list that it is to be built for.
_cuda_arch_auto_use(
  apply/Changes apply/StripFlags decide/ArchLists decide/Flags decide/Repair
  gather/settings/OwnValues support/Notes support/Record
)

# A list that misses an older GPU is a special path only if another serves that GPU. Lists grow in
# the repair, so the first round finds what they come to, and the second applies it.
function(_cuda_arch_auto_repair_targets)
  _cuda_arch_auto_noted(groups groups)
  _cuda_arch_auto_noted(elsewhere findcuda_entries)
  foreach(round IN ITEMS find apply)
    foreach(id IN LISTS groups)
      _cuda_arch_auto_recall(group group.${id})
      _cuda_arch_auto_recall(decision decision.${group.key})
      if(round STREQUAL "apply")
        _cuda_arch_auto_group_list(list group "${elsewhere}" decision)
        _cuda_arch_auto_apply_to_group(${id} group list decision)
      elseif(group.has_cuda AND NOT group.is_ptx)
        _cuda_arch_auto_group_list(list group "${decision.architectures}" decision)
        list(APPEND elsewhere ${list.entries})
      endif()
    endforeach()
  endforeach()
endfunction()

# What <group> is to be built for. The record has all its `entries`, which are empty if they cannot
# be known; the `property` that gives them beside its flags; and the `subject` and `note` of a change.
function(_cuda_arch_auto_group_list record group elsewhere decision)
  _cuda_arch_auto_configurations(configurations)
  set(flags "${${group}.flags} ${${group}.own_flags}")
  _cuda_arch_auto_entries_in_flags(in_flags "${flags}" "${configurations}" ${decision})
  set(property "${${group}.property}")
  _cuda_arch_auto_original(own CMAKE_CUDA_ARCHITECTURES "${property}")
  _cuda_arch_auto_clear(subject note)
  if(${group}.is_ptx AND NOT in_flags AND property AND (own STREQUAL "" OR ${group}.repairs))
    # nvcc writes PTX for one arch at a time. That of the lowest runs on every later GPU.
    string(REGEX MATCH "^[0-9]+[af]?" arch "${own}")
    set(property "${own}")
    if(NOT arch IN_LIST ${decision}.toolkit.archs)
      string(REGEX MATCH "^[0-9]+" property "${${decision}.architectures}")
    endif()
  elseif(
    ${group}.repairs
    AND NOT ${group}.is_fitted
    AND NOT ${group}.is_ptx
    AND (${group}.has_cuda OR property)
  )
    _cuda_arch_auto_projects_list(start "${own}" "${in_flags}" ${decision})
    _cuda_arch_auto_unpack(start)
    _cuda_arch_auto_repair(repair "${subject}" "${elsewhere}" ${decision})
    _cuda_arch_auto_note(dropped ${repair.dropped})
    if(NOT own STREQUAL "" OR in_flags)
      set(note "${repair.note}")
    endif()
    if(NOT repair.architectures STREQUAL subject)
      string(REGEX MATCHALL "[0-9]+[af]?" allowed "${repair.architectures}")
      _cuda_arch_auto_without_flags(own_flags "${${group}.own_flags}" "${allowed}")
      _cuda_arch_auto_entries_in_flags(in_flags "${${group}.flags} ${own_flags.rest}" "${configurations}" ${decision})
      _cuda_arch_auto_difference(property "${repair.architectures}" "${in_flags}")
      if(property STREQUAL "")
        set(property OFF)
      endif()
    endif()
  endif()
  _cuda_arch_auto_built_entries(entries "${property}" ${decision})
  _cuda_arch_auto_merge(entries ${entries} ${in_flags})
  _cuda_arch_auto_return(${record} entries property subject note)
endfunction()

# The `subject` of the repair where the project gave the list <own>, if any, and <in_flags>; and the
# `property` to have if the repair changes nothing.
function(_cuda_arch_auto_projects_list record own in_flags decision)
  _cuda_arch_auto_noted(policy CMP0104)
  set(property "${own}")
  set(subject "${own}")
  # Under the old policy CMake has no default list, so the flags are all that the project meant.
  if(in_flags AND (own STREQUAL "OFF" OR (own STREQUAL "" AND policy MATCHES "is (OLD)?$")))
    set(property OFF)
    set(subject "${in_flags}")
  elseif(in_flags AND own MATCHES "^(native)?$")
    set(property "${${decision}.architectures}")
    _cuda_arch_auto_merge(subject ${property} ${in_flags})
  elseif(in_flags)
    _cuda_arch_auto_entries_of(subject "${own}" ${decision}.toolkit)
    _cuda_arch_auto_merge(subject ${subject} ${in_flags})
  elseif(own STREQUAL "OFF")
    set(subject "") # That is no list at all.
  endif()
  _cuda_arch_auto_return(${record} subject property)
endfunction()

# Gives the members of the <group> with <id> their <list>.
function(_cuda_arch_auto_apply_to_group id group list decision)
  string(REGEX MATCHALL "[0-9]+[af]?" allowed "${${list}.entries}")
  _cuda_arch_auto_entries_of(added "${${list}.property}" ${decision}.toolkit)
  _cuda_arch_auto_gencode_flags(added "${added}")
  _cuda_arch_auto_noted(members members.${id})
  foreach(member IN LISTS members)
    string(REGEX MATCH "^([^|]*)\\|(.*)" member "${member}")
    set(target "${CMAKE_MATCH_1}")
    set(file "${CMAKE_MATCH_2}")
    if(${list}.note AND NOT ${group}.own_flags STREQUAL "")
      _cuda_arch_auto_strip_properties(ignored ${target} "${file}" "COMPILE_OPTIONS;COMPILE_FLAGS" "${allowed}")
    endif()
    if(file STREQUAL "" AND NOT ${list}.property STREQUAL ${group}.property)
      set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES "${${list}.property}")
    elseif(NOT ${list}.property STREQUAL ${group}.property)
      set_property(
        SOURCE "${file}" TARGET_DIRECTORY ${target}
        APPEND
        PROPERTY COMPILE_OPTIONS ${added}
      )
    endif()
  endforeach()
  if(${group}.has_cuda)
    list(TRANSFORM members REPLACE "\\|.*" "")
    _cuda_arch_auto_note_change("${${list}.subject}" "${${list}.note}" "${members}")
    string(REGEX MATCH "^native$" code "${${list}.property}")
    if(${list}.entries)
      set(code "${${list}.entries}")
    endif()
    _cuda_arch_auto_note_code("${code}" "${members}" ${decision} "${${group}.is_fitted}")
  endif()
endfunction()
