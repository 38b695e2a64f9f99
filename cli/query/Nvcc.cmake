# Answers the stand-in for nvcc: what the repair rule makes of the flags of one call. It runs from a
# copy beside the stand-in, with the decision that `run` made. The reply has:
#   asked        the numbers in the project's own list
#   adds_older   whether the repair adds an arch below all of those
#   attempts     the lists to try in turn, each with its `flags` (null for the call's own), a `note`
#                on what changed, and the `lack` of a file that is built so
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/Use.cmake")
_cuda_arch_auto_use(
  decide/ArchLists decide/Flags decide/Repair decide/RunsOn support/Json support/Record
)

include("${CMAKE_CURRENT_LIST_DIR}/Exchange.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../Decided.cmake")

# The entries that one line of the request builds: "sm_80", "all" or "compute_80:sm_86".
function(_cuda_arch_auto_flag_entries out flag decision)
  if(flag STREQUAL "native")
    set(entries "${${decision}.architectures}")
  elseif(flag MATCHES "^all")
    _cuda_arch_auto_entries_of(entries ${flag} ${decision}.toolkit)
  elseif(flag MATCHES "(^|:)compute_([0-9af]+)$")
    set(entries ${CMAKE_MATCH_2}-virtual)
  elseif(flag MATCHES "^compute_[0-9]+f:[a-z]+_([0-9]+)")
    set(entries ${CMAKE_MATCH_1}f-real)
  elseif(flag MATCHES "(^lto|:[a-z]+)_([0-9af]+)$")
    set(entries ${CMAKE_MATCH_2}-real)
  else()
    string(REPLACE "sm_" "" entries ${flag})
  endif()
  set(${out} "${entries}" PARENT_SCOPE)
endfunction()

# The code in the list <entries>, by nvcc's names.
function(_cuda_arch_auto_codes_of out entries)
  _cuda_arch_auto_split(sass ptx "${entries}")
  list(TRANSFORM sass PREPEND sm_)
  list(TRANSFORM ptx PREPEND compute_)
  set(${out} ${sass} ${ptx} "" PARENT_SCOPE)
endfunction()

# The flags that build <entries>. Those of the project's <flags> that still apply stay as they are,
# since SASS can be made from the PTX of a lower arch. <is_same_out> says if that is all of them.
function(
  _cuda_arch_auto_flags_for
  out
  is_same_out
  entries
  flags
  decision
)
  _cuda_arch_auto_codes_of(wanted "${entries}")
  set(missing "${wanted}")
  set(words "")
  set(is_same TRUE)
  foreach(flag IN LISTS flags)
    _cuda_arch_auto_flag_entries(own ${flag} ${decision})
    _cuda_arch_auto_codes_of(codes "${own}")
    set(unwanted "${codes}")
    list(REMOVE_ITEM unwanted ${wanted} "")
    string(REGEX MATCH "[0-9]+[af]?" source "${flag}")
    if(
      unwanted
      OR flag STREQUAL "native"
      OR (source AND NOT source IN_LIST ${decision}.toolkit.archs)
    )
      set(is_same FALSE)
    else()
      list(REMOVE_ITEM missing ${codes} "")
      string(REPLACE ":" ",code=" pair "-gencode=arch=${flag}")
      if(NOT flag MATCHES ":")
        set(pair -arch=${flag})
      endif()
      list(APPEND words ${pair})
    endif()
  endforeach()
  if(missing)
    set(is_same FALSE)
    if(flags MATCHES "lto_" AND flags MATCHES "sm_")
      list(TRANSFORM missing REPLACE "^sm_(.*)" "sm_\\1;lto_\\1")
    elseif(flags MATCHES "lto_")
      list(TRANSFORM missing REPLACE "^sm_(.*)" "lto_\\1")
    endif()
    set(missing ${missing})
    list(TRANSFORM missing REPLACE "^[a-z]+_(.*)" "-gencode=arch=compute_\\1,code=\\0")
    list(APPEND words ${missing})
  endif()
  set(${out} "${words}" PARENT_SCOPE)
  set(${is_same_out} ${is_same} PARENT_SCOPE)
endfunction()

# For a call that takes one arch: the entry to use instead of the project's <own>, of which <kept>
# can be built. A cubin or PTX file is often named after its arch, so that stays where it can.
function(
  _cuda_arch_auto_one_entry
  out
  mode
  own
  kept
  repaired
)
  set(choices "${repaired}")
  list(REMOVE_ITEM choices ${kept} "")
  if(kept STREQUAL own AND own AND (mode MATCHES "^(one|cubin)$" OR NOT choices))
    set(${out} "${own}" PARENT_SCOPE)
    return()
  endif()
  list(APPEND choices ${repaired})
  string(REGEX MATCH "[0-9]+[af]?" arch "${choices}")
  set(${out} "${arch}" PARENT_SCOPE)
endfunction()

# The GPUs of the build that <entries> has no code for, in words.
function(_cuda_arch_auto_gpus_without_code out entries decision)
  _cuda_arch_auto_build_gpus(gpus ${decision})
  set(missed "")
  foreach(gpu IN LISTS gpus)
    _cuda_arch_auto_runs_as(how "${entries}" ${gpu})
    if(NOT how)
      list(APPEND missed ${gpu})
    endif()
  endforeach()
  _cuda_arch_auto_dotted(missed "${missed}")
  list(JOIN missed ", " missed)
  set(${out} "${missed}" PARENT_SCOPE)
endfunction()

# One attempt as JSON. It builds <entries>, or nvcc's default if there are none, for the <call>.
function(_cuda_arch_auto_attempt_json out entries call decision)
  _cuda_arch_auto_unpack(${call})
  _cuda_arch_auto_flags_for(words is_same "${entries}" "${flags}" ${decision})
  if(NOT is_same AND NOT mode STREQUAL "many" AND entries MATCHES "^[0-9af]+$")
    set(words -arch=sm_${entries})
  endif()
  set(words_json "")
  set(note "")
  if(NOT is_same)
    _cuda_arch_auto_json_value(words_json LIST "${words}")
    _cuda_arch_auto_repair_note(note "${named}" "${entries}" "${dropped}" "" ${decision})
    if(named STREQUAL "")
      set(note "added \"${entries}\" to a call that names no architecture")
    endif()
  endif()

  set(built "${entries}")
  if(built STREQUAL "")
    _cuda_arch_auto_default_arch(built ${${decision}.toolkit.version})
  endif()
  if(mode STREQUAL "cubin")
    string(REGEX REPLACE "[0-9af]$" "\\0-real" built "${built}")
  endif()
  _cuda_arch_auto_gpus_without_code(missed "${built}" ${decision})
  set(lack "")
  if(NOT entries STREQUAL first)
    set(lack "does not build for \"${first}\", so it was built for \"${built}\"")
    if(missed)
      string(APPEND lack " and has no code for ${missed}")
    endif()
  elseif(missed)
    set(lack "is built for \"${built}\" alone, and has no code for ${missed}")
  endif()
  _cuda_arch_auto_json(json JSON flags words_json TEXT note note lack lack)
  set(${out} "${json}" PARENT_SCOPE)
endfunction()

# The record has the request's `mode` and `flags`; the project's list as it is `named`, its `own`
# entries, and those `kept` and `dropped`; and the list to try `first`.
function(_cuda_arch_auto_read_call call decision)
  _cuda_arch_auto_argument(mode mode)
  _cuda_arch_auto_argument_lines(flags flags)
  _cuda_arch_auto_clear(own kept)
  foreach(flag IN LISTS flags)
    _cuda_arch_auto_flag_entries(entries ${flag} ${decision})
    list(APPEND own ${entries})
  endforeach()
  _cuda_arch_auto_merge(own ${own})
  set(named "${own}")
  if(flags MATCHES "^(native|all|all-major)$")
    set(named ${flags})
  endif()
  _cuda_arch_auto_repair(repair "${named}" "" ${decision})
  set(dropped "${repair.dropped}")
  _cuda_arch_auto_entries_of(first "${repair.architectures}" ${decision}.toolkit)
  foreach(entry IN LISTS own)
    string(REGEX MATCH "^[0-9]+[af]?" arch ${entry})
    if(NOT arch IN_LIST dropped AND NOT named STREQUAL "native")
      list(APPEND kept ${entry})
    endif()
  endforeach()
  if(NOT mode STREQUAL "many")
    _cuda_arch_auto_one_entry(first ${mode} "${own}" "${kept}" "${first}")
  endif()
  _cuda_arch_auto_return(${call} mode flags named own kept dropped first)
endfunction()

_cuda_arch_auto_read_call(call decision)

# After the repaired list come that list without the archs below the project's lowest, and the
# project's own. Commas stand for semicolons, and "-" for nvcc's default.
string(REPLACE ";" "," lists "-${call.first}")
set(adds_older false)
if(call.kept OR call.named STREQUAL "")
  _cuda_arch_auto_default_arch(lowest ${decision.toolkit.version})
  if(call.kept)
    _cuda_arch_auto_number(lowest "${call.own}")
  endif()
  set(newer "")
  foreach(entry IN LISTS call.first)
    _cuda_arch_auto_number(number ${entry})
    if(number LESS lowest)
      set(adds_older true)
    else()
      string(APPEND newer ",${entry}")
    endif()
  endforeach()
  if(newer MATCHES "^,(.*)")
    list(APPEND lists "-${CMAKE_MATCH_1}")
  endif()
  string(REPLACE ";" "," kept "-${call.kept}")
  list(APPEND lists "${kept}")
  list(REMOVE_DUPLICATES lists)
endif()

set(attempts "")
foreach(entries IN LISTS lists)
  string(REGEX MATCHALL "[0-9][^,]*" entries "${entries}")
  _cuda_arch_auto_attempt_json(attempt "${entries}" call decision)
  string(APPEND attempts ",${attempt}")
endforeach()
string(REGEX MATCHALL "[0-9]+" asked "${call.own}")
list(REMOVE_DUPLICATES asked)
_cuda_arch_auto_json(reply LIST asked asked JSON adds_older adds_older ITEMS attempts attempts)
_cuda_arch_auto_reply("${reply}")
