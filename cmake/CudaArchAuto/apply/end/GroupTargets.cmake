# Finding what decides the archs of each target: its CUDA_ARCHITECTURES, and all the flags that reach
# it. Targets that are alike in these form a group, which is judged once. Flags for archs that the
# toolkit lacks are taken out on the way, where the project's lists are repaired.
#
# The note `groups` has the groups' ids, and `members.<id>` their members as "<target>|<file>".
_cuda_arch_auto_use(
  apply/Current apply/StripFlags apply/end/Survey decide/ArchLists decide/Flags
  intercept/SetInDirectory support/Notes support/Record
)

function(_cuda_arch_auto_group_targets build)
  set(carriers "")
  _cuda_arch_auto_directory_rules(rules "${CMAKE_BINARY_DIR}")
  foreach(target IN LISTS ${build}.targets ${build}.linked)
    if(TARGET "${target}")
      _cuda_arch_auto_strip_properties(flags ${target} "" INTERFACE_COMPILE_OPTIONS "${rules.allowed}")
      if(NOT flags STREQUAL "")
        list(APPEND carriers ${target})
      endif()
    endif()
  endforeach()
  foreach(target IN LISTS ${build}.compiled)
    get_target_property(directory ${target} BINARY_DIR)
    if(NOT directory STREQUAL rules.directory)
      _cuda_arch_auto_directory_rules(rules "${directory}")
    endif()
    _cuda_arch_auto_group_target(${target} rules "${carriers}")
  endforeach()
endfunction()

# How the targets in <directory> are treated: the `key` of their decision, whether it `repairs`, the
# archs `allowed` in shared flags and `buildable` in any, and the directory's `flags` once stripped.
function(_cuda_arch_auto_directory_rules rules directory)
  _cuda_arch_auto_decision_key(key "${directory}")
  _cuda_arch_auto_role(role "${directory}")
  _cuda_arch_auto_recall(decision decision.${key})
  _cuda_arch_auto_clear(repairs allowed buildable)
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
  _cuda_arch_auto_return(${rules} directory key repairs allowed buildable flags)
endfunction()

# Puts <target> in a group. <carriers> pass flags on to what links them. The group has the `key` and
# `repairs` of <rules>, the `property`, the `flags` that it shares with others and its `own_flags`,
# and whether it `has_cuda` sources, `is_fitted` by a public command, or `is_ptx` for one arch alone.
function(_cuda_arch_auto_group_target target rules carriers)
  _cuda_arch_auto_property(group.property TARGET ${target} CUDA_ARCHITECTURES)
  get_target_property(group.is_fitted ${target} _cuda_arch_auto_fitted)
  _cuda_arch_auto_noted(files files.${target})
  string(COMPARE NOTEQUAL "${files}" "" group.has_cuda)
  _cuda_arch_auto_clear(group.flags group.own_flags group.is_ptx with_flags)
  set(group.key "${${rules}.key}")
  set(group.repairs "${${rules}.repairs}")
  set(group.fields "key;repairs;property;flags;own_flags;has_cuda;is_fitted;is_ptx")
  set(options COMPILE_OPTIONS COMPILE_FLAGS)
  if(files)
    set(group.flags "${${rules}.flags}")
    _cuda_arch_auto_strip_properties(group.own_flags ${target} "" "${options}" "${${rules}.buildable}")
    get_target_property(is_optix ${target} CUDA_OPTIX_COMPILATION)
    get_target_property(is_ptx ${target} CUDA_PTX_COMPILATION)
    if(is_ptx OR is_optix)
      set(group.is_ptx TRUE)
    endif()
  endif()
  if(files AND carriers)
    _cuda_arch_auto_linked(linked ${target} COMPILE)
    _cuda_arch_auto_common(linked "${carriers}" "${linked}")
    foreach(carrier IN LISTS linked)
      get_target_property(more ${carrier} INTERFACE_COMPILE_OPTIONS)
      string(APPEND group.flags " ${more}")
    endforeach()
  endif()
  foreach(file IN LISTS files)
    _cuda_arch_auto_strip_properties(more ${target} "${file}" "${options}" "${${rules}.buildable}")
    if(NOT more STREQUAL "")
      list(APPEND with_flags "${file}")
    endif()
  endforeach()

  # A file with flags of its own is a member by itself. If the target has no list, all files are.
  if(with_flags AND NOT group.property)
    set(with_flags "${files}")
  else()
    _cuda_arch_auto_join_group(group "${target}|")
    if(group.repairs)
      return() # The target's list serves these files too.
    endif()
  endif()
  string(APPEND group.flags "${group.own_flags}")
  foreach(file IN LISTS with_flags)
    _cuda_arch_auto_strip_properties(group.own_flags ${target} "${file}" "${options}" "")
    _cuda_arch_auto_join_group(group "${target}|${file}")
  endforeach()
endfunction()

function(_cuda_arch_auto_join_group group member)
  _cuda_arch_auto_fingerprint(id ${group})
  _cuda_arch_auto_is_first(is_new has_group.${id})
  if(is_new)
    _cuda_arch_auto_remember(group.${id} ${group})
    _cuda_arch_auto_note(groups ${id})
  endif()
  _cuda_arch_auto_note(members.${id} "${member}")
endfunction()
