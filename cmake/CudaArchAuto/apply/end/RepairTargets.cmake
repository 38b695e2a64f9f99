# Finding the list that each target is really built for, and repairing it where that is wanted.
#
# A target's list is its CUDA_ARCHITECTURES together with the archs in all the flags that reach it.
# Targets that are alike in both form a group, which is judged once. A target that has no list but
# flags for single files puts each file in a group.
_cuda_arch_auto_use(
  apply/Changes apply/Current apply/StripFlags apply/end/Survey decide/ArchLists decide/Flags
  decide/Repair gather/settings/OwnValues intercept/SetInDirectory support/Notes support/Record
)

function(_cuda_arch_auto_repair_targets build)
  set(carriers "")
  _cuda_arch_auto_directory_rules(top "${CMAKE_BINARY_DIR}")
  foreach(target IN LISTS ${build}.targets ${build}.linked)
    if(TARGET "${target}")
      _cuda_arch_auto_strip_properties(flags ${target} "" INTERFACE_COMPILE_OPTIONS "${top.allowed}")
      if(NOT flags STREQUAL "")
        list(APPEND carriers ${target})
      endif()
    endif()
  endforeach()
  set(last_directory "")
  foreach(target IN LISTS ${build}.compiled)
    get_target_property(directory ${target} BINARY_DIR)
    if(NOT directory STREQUAL last_directory)
      _cuda_arch_auto_directory_rules(rules "${directory}")
      set(last_directory "${directory}")
    endif()
    _cuda_arch_auto_group_target(${target} rules "${carriers}")
  endforeach()

  # A list that misses an older GPU is a special path only if another serves that GPU. Lists grow
  # in the repair, so the first round finds what they come to, and the second applies it.
  _cuda_arch_auto_noted(groups groups)
  _cuda_arch_auto_noted(elsewhere findcuda_entries)
  foreach(id IN LISTS groups)
    _cuda_arch_auto_recall(group group.${id})
    if(group.has_cuda)
      _cuda_arch_auto_recall(decision decision.${group.key})
      _cuda_arch_auto_group_list(list group "${decision.architectures}" decision)
      list(APPEND elsewhere ${list.entries})
    endif()
  endforeach()
  foreach(id IN LISTS groups)
    _cuda_arch_auto_recall(group group.${id})
    _cuda_arch_auto_recall(decision decision.${group.key})
    _cuda_arch_auto_group_list(list group "${elsewhere}" decision)
    _cuda_arch_auto_noted(members members.${id})
    _cuda_arch_auto_apply_to_group(group list "${members}" decision)
  endforeach()
endfunction()

# How the targets in <directory> are treated: the `key` of their decision, whether it `repairs`, the
# archs `allowed` in shared flags and `buildable` in any, and the directory's `flags` once stripped.
function(_cuda_arch_auto_directory_rules rules directory)
  _cuda_arch_auto_decision_key(key "${directory}")
  _cuda_arch_auto_role(role "${directory}")
  _cuda_arch_auto_recall(decision decision.${key})
  set(repairs FALSE)
  set(allowed ANY)
  set(buildable ANY)
  if(role AND decision.settings.repairs AND NOT decision.architectures STREQUAL "OFF")
    set(repairs TRUE)
    set(buildable ${decision.toolkit.archs} all)
    _cuda_arch_auto_allowed_in_flags(allowed decision)
    _cuda_arch_auto_strip_variables(stripped "${directory}" decision)
    foreach(name IN LISTS stripped.fields)
      _cuda_arch_auto_set_in_directory("${directory}" ${name} "${stripped.${name}}")
    endforeach()
  endif()
  get_directory_property(flags DIRECTORY "${directory}" DEFINITION CMAKE_CUDA_FLAGS)
  _cuda_arch_auto_configurations(configurations)
  foreach(configuration IN LISTS configurations)
    get_directory_property(
      text
      DIRECTORY "${directory}"
      DEFINITION CMAKE_CUDA_FLAGS_${configuration}
    )
    string(APPEND flags " $<$<CONFIG:${configuration}>:${text}>")
  endforeach()
  string(APPEND flags " $ENV{NVCC_PREPEND_FLAGS} $ENV{NVCC_APPEND_FLAGS}")
  if(NOT flags MATCHES "sm_|compute_|native|=all")
    set(flags "")
  endif()
  _cuda_arch_auto_return(${rules} key repairs allowed buildable flags)
endfunction()

# Puts <target>, or each of its files, in a group. <carriers> pass flags on to what links them.
function(_cuda_arch_auto_group_target target rules carriers)
  _cuda_arch_auto_property(property TARGET ${target} CUDA_ARCHITECTURES)
  _cuda_arch_auto_noted(files files.${target})
  _cuda_arch_auto_clear(flags own_flags file_flags)
  if(files)
    set(flags "${${rules}.flags}")
    _cuda_arch_auto_strip_properties(
      own_flags ${target} "" "COMPILE_OPTIONS;COMPILE_FLAGS" "${${rules}.buildable}"
    )
  endif()
  if(files AND carriers)
    _cuda_arch_auto_linked(linked ${target} COMPILE)
    _cuda_arch_auto_common(linked "${carriers}" "${linked}")
    foreach(carrier IN LISTS linked)
      get_target_property(more ${carrier} INTERFACE_COMPILE_OPTIONS)
      string(APPEND flags " ${more}")
    endforeach()
  endif()
  foreach(file IN LISTS files)
    _cuda_arch_auto_strip_properties(
      more ${target} "${file}" "COMPILE_OPTIONS;COMPILE_FLAGS" "${${rules}.buildable}"
    )
    string(APPEND file_flags "${more}")
  endforeach()

  if(file_flags AND NOT property)
    foreach(file IN LISTS files)
      _cuda_arch_auto_strip_properties(more ${target} "${file}" "COMPILE_OPTIONS;COMPILE_FLAGS" ANY)
      _cuda_arch_auto_join_group(${target} "${file}" ${rules} OFF "${flags}${own_flags}" "${more}")
    endforeach()
  else()
    _cuda_arch_auto_join_group(${target} "" ${rules} "${property}" "${flags}" "${own_flags}")
  endif()
endfunction()

# <own_flags> are the member's alone, and <flags> it shares with others.
function(
  _cuda_arch_auto_join_group
  target
  file
  rules
  property
  flags
  own_flags
)
  get_target_property(is_fitted ${target} _cuda_arch_auto_fitted)
  _cuda_arch_auto_noted(files files.${target})
  string(COMPARE NOTEQUAL "${files}" "" has_cuda)
  set(key "${${rules}.key}")
  set(repairs "${${rules}.repairs}")
  string(COMPARE NOTEQUAL "${file}" "" is_file)
  string(
    SHA1 id
    "${key} ${repairs} ${is_fitted} ${has_cuda} ${is_file} ${property} ${flags}|${own_flags}"
  )
  _cuda_arch_auto_is_first(is_new has_group.${id})
  if(is_new)
    set(
      group.fields
      key
      repairs
      is_fitted
      has_cuda
      is_file
      property
      flags
      own_flags
    )
    foreach(field IN LISTS group.fields)
      set(group.${field} "${${field}}")
    endforeach()
    _cuda_arch_auto_remember(group.${id} group)
    _cuda_arch_auto_note(groups ${id})
  endif()
  _cuda_arch_auto_note(members.${id} "${target}|${file}")
endfunction()

# What <group> is to be built for. The record has all its `entries`, which are empty if they cannot
# be known; the `property` that gives them beside its flags; and the `subject` and `note` of a change.
function(_cuda_arch_auto_group_list record group elsewhere decision)
  _cuda_arch_auto_configurations(configurations)
  set(flags "${${group}.flags} ${${group}.own_flags}")
  _cuda_arch_auto_entries_in_flags(in_flags "${flags}" "${configurations}" ${decision})
  set(property "${${group}.property}")
  _cuda_arch_auto_clear(subject note)
  if(${group}.repairs AND NOT ${group}.is_fitted AND (${group}.has_cuda OR property))
    _cuda_arch_auto_original(own CMAKE_CUDA_ARCHITECTURES "${property}")
    _cuda_arch_auto_noted(policy CMP0104)
    # Under the old policy CMake has no default list, so the flags are all that the project meant.
    if(in_flags AND (own STREQUAL "OFF" OR (own STREQUAL "" AND policy MATCHES "is (OLD)?$")))
      set(property OFF)
      set(subject "${in_flags}")
    elseif(own MATCHES "^(OFF|native)?$")
      set(property "${${decision}.architectures}")
      _cuda_arch_auto_merge(subject ${property} ${in_flags})
    elseif(in_flags)
      _cuda_arch_auto_entries_of(property "${own}" ${decision}.toolkit)
      _cuda_arch_auto_merge(subject ${property} ${in_flags})
    else()
      set(property "${own}")
      set(subject "${own}")
    endif()
    _cuda_arch_auto_repair(repair "${subject}" "${elsewhere}" ${decision})
    set(note "${repair.note}")
    _cuda_arch_auto_note(dropped ${repair.dropped})
    if(own MATCHES "^(OFF|native)$" AND NOT in_flags AND property)
      set(subject "${own}")
      set(note "replaced \"${own}\" with \"${property}\"")
    elseif(NOT repair.architectures STREQUAL subject)
      string(REGEX MATCHALL "[0-9]+[af]?" allowed "${repair.architectures}")
      _cuda_arch_auto_without_flags(own_flags "${${group}.own_flags}" "${allowed}")
      set(flags "${${group}.flags} ${own_flags.rest}")
      _cuda_arch_auto_entries_in_flags(in_flags "${flags}" "${configurations}" ${decision})
      _cuda_arch_auto_difference(property "${repair.architectures}" "${in_flags}")
      if(property STREQUAL "")
        set(property OFF)
      endif()
    endif()
  endif()

  set(entries "${property}")
  if(entries STREQUAL "native")
    list(TRANSFORM ${decision}.request.seen APPEND -real OUTPUT_VARIABLE entries)
  endif()
  _cuda_arch_auto_entries_of(entries "${entries}" ${decision}.toolkit)
  _cuda_arch_auto_merge(entries ${entries} ${in_flags})
  _cuda_arch_auto_return(${record} entries property subject note)
endfunction()

# Gives the <members> of <group>, each "<target>|<file>", their <list>.
function(_cuda_arch_auto_apply_to_group group list members decision)
  string(REGEX MATCHALL "[0-9]+[af]?" allowed "${${list}.entries}")
  _cuda_arch_auto_entries_of(added "${${list}.property}" ${decision}.toolkit)
  _cuda_arch_auto_gencode_flags(added "${added}")
  set(targets "")
  foreach(member IN LISTS members)
    string(REGEX MATCH "^([^|]*)\\|(.*)" member "${member}")
    set(target "${CMAKE_MATCH_1}")
    set(file "${CMAKE_MATCH_2}")
    list(APPEND targets ${target})
    if(${list}.note AND NOT ${group}.own_flags STREQUAL "")
      _cuda_arch_auto_strip_properties(
        ignored ${target} "${file}" "COMPILE_OPTIONS;COMPILE_FLAGS" "${allowed}"
      )
    endif()
    if(${list}.property STREQUAL ${group}.property)
      # Nothing changes.
    elseif(${group}.is_file)
      set_property(
        SOURCE "${file}" TARGET_DIRECTORY ${target}
        APPEND
        PROPERTY COMPILE_OPTIONS ${added}
      )
    else()
      set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES "${${list}.property}")
    endif()
  endforeach()
  if(${group}.has_cuda)
    list(REMOVE_DUPLICATES targets)
    _cuda_arch_auto_note_change("${${list}.subject}" "${${list}.note}" "${targets}")
    set(code "${${list}.entries}")
    if(code STREQUAL "")
      set(code "${${list}.property}")
    endif()
    _cuda_arch_auto_note_code("${code}" "${targets}" ${decision} "${${group}.is_fitted}")
  endif()
endfunction()
