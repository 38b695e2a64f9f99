# The decision that holds in a directory, and who included the modules there. A directory without its
# own has its parent's. Failing that, it has the first decision of the build, and no role.
_cuda_arch_auto_use(gather/settings/OwnValues)

if(NOT CMAKE_SCRIPT_MODE_FILE)
  define_property(DIRECTORY PROPERTY _cuda_arch_auto_decision INHERITED BRIEF_DOCS - FULL_DOCS -)
  define_property(DIRECTORY PROPERTY _cuda_arch_auto_role INHERITED BRIEF_DOCS - FULL_DOCS -)
endif()

# `author`, `guest`, or empty if the modules were not included for <directory>.
function(_cuda_arch_auto_role out directory)
  _cuda_arch_auto_property(role DIRECTORY "${directory}" _cuda_arch_auto_role)
  set(${out} "${role}" PARENT_SCOPE)
endfunction()

# The key that follows "decision." for this directory, or for the one given; empty if there is no decision yet.
function(_cuda_arch_auto_decision_key out)
  list(APPEND ARGN "${CMAKE_CURRENT_BINARY_DIR}")
  list(GET ARGN 0 directory)
  _cuda_arch_auto_property(key DIRECTORY "${directory}" _cuda_arch_auto_decision)
  set(${out} "${key}" PARENT_SCOPE)
endfunction()

# The record of _cuda_arch_auto_resolve, and its `key`, for the public <command>.
function(_cuda_arch_auto_current decision command)
  _cuda_arch_auto_decision_key(key)
  if(NOT key)
    set(fix "Call it after project(... CUDA) or enable_language(CUDA).")
    _cuda_arch_auto_fail("${command} needs CUDA to be enabled.\n${fix}")
  endif()
  _cuda_arch_auto_recall(current "decision.${key}")
  _cuda_arch_auto_pass_on(${decision} current)
endfunction()

# Sets the variables in <record> in the calling function's caller, which takes a macro, and unsets those in its field
# `unset`. `original.<name>` is a variable's former value, so that no later decision takes ours for the project's.
macro(_cuda_arch_auto_publish record)
  foreach(_name IN LISTS ${record}.fields)
    if(_name MATCHES "^[A-Z_]")
      set(${_name} "${${record}.${_name}}" PARENT_SCOPE)
    endif()
    if("unset" IN_LIST ${record}.fields AND _name IN_LIST ${record}.unset)
      unset(${_name} PARENT_SCOPE)
    endif()
    if("original.${_name}" IN_LIST ${record}.fields)
      _cuda_arch_auto_note_published(${_name} "${${record}.${_name}}" "${${record}.original.${_name}}")
    endif()
  endforeach()
endmacro()
