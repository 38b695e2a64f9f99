# The value of CMAKE_CUDA_ARCHITECTURES. Projects compute with its items, so what we put into someone
# else's variable is plain numbers. The value that it replaces is noted, and at the end of the
# configure the targets get the exact list that follows from that one.
_cuda_arch_auto_use(apply/Changes apply/Current decide/ArchLists decide/Repair gather/settings/OwnValues)
_cuda_arch_auto_use(gather/settings/Settings support)

# The value under <decision>, where <own_variable> holds the project's own, if any.
# <elsewhere> is as for _cuda_arch_auto_repair.
function(_cuda_arch_auto_list_variable out own_variable elsewhere decision)
  set(own "${${own_variable}}")
  set(value "${${decision}.architectures}")
  set(asked "${${decision}.settings.asked}")
  _cuda_arch_auto_is_cmakes_spelling(is_cmakes "${asked}")
  if(own STREQUAL "" AND NOT ${decision}.settings.is_guest)
    # The author gets the exact list.
  elseif(own STREQUAL "" AND ${decision}.settings.is_users_list AND is_cmakes AND NOT asked STREQUAL "native")
    set(value "${asked}")
    set(${own_variable} "${asked}" PARENT_SCOPE)
  elseif(${decision}.settings.repairs)
    _cuda_arch_auto_repair(repair "${own}" "${elsewhere}" ${decision})
    if(NOT own STREQUAL "")
      _cuda_arch_auto_note_change("${own}" "${repair.note}" "")
    endif()
    _cuda_arch_auto_common(value "${own}" "${repair.architectures}")
    set(added "${repair.architectures}")
    list(REMOVE_ITEM added ${own} "")
    string(REGEX MATCHALL "[0-9]+" added "${added}")
    if(added)
      _cuda_arch_auto_sorted(value ${value} ${added}) # Projects take the last for the highest.
    elseif(value STREQUAL "")
      set(value OFF)
    endif()
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# What the variable is to hold, now that it is being read and holds <value>.
function(_cuda_arch_auto_repaired_variable out value)
  _cuda_arch_auto_original(original CMAKE_CUDA_ARCHITECTURES "${value}")
  _cuda_arch_auto_noted(repaired "variable.${CMAKE_CURRENT_BINARY_DIR}.${value}")
  if(NOT original STREQUAL value)
    set(repaired "${value}")
  elseif(repaired STREQUAL "")
    _cuda_arch_auto_decision_key(key)
    _cuda_arch_auto_role(role "${CMAKE_CURRENT_BINARY_DIR}")
    _cuda_arch_auto_recall(decision "decision.${key}")
    set(repaired "${value}")
    if(role AND decision.settings.repairs)
      # A project that has appended to our repair of its list meant to append to its own.
      _cuda_arch_auto_noted(last "last.${CMAKE_CURRENT_BINARY_DIR}")
      _cuda_arch_auto_original(before CMAKE_CUDA_ARCHITECTURES "${last}")
      if(before AND last MATCHES "^[-0-9a-z;]+$" AND value MATCHES "^${last}(;.*)")
        set(original "${before}${CMAKE_MATCH_1}")
        _cuda_arch_auto_note_change("${before}" "" "")
      endif()
      # Only the end will show whether a list is a special path. Below the top of a project it may
      # well be, so it is left. At the top it is added to, and stays apart from other lists.
      set(elsewhere "${decision.architectures}")
      _cuda_arch_auto_repair(repair "${original}" "${elsewhere}" decision)
      if(repair.special AND CMAKE_CURRENT_BINARY_DIR STREQUAL PROJECT_BINARY_DIR)
        _cuda_arch_auto_clear(elsewhere decision.settings.override decision.settings.is_users_list)
      endif()
      _cuda_arch_auto_list_variable(repaired original "${elsewhere}" decision)
      _cuda_arch_auto_note_published(CMAKE_CUDA_ARCHITECTURES "${repaired}" "${original}")
      _cuda_arch_auto_forget_notes("last.${CMAKE_CURRENT_BINARY_DIR}")
      _cuda_arch_auto_note("last.${CMAKE_CURRENT_BINARY_DIR}" ${repaired})
      _cuda_arch_auto_note("variable.${CMAKE_CURRENT_BINARY_DIR}.${value}" ${repaired})
    endif()
  endif()
  set(${out} "${repaired}" PARENT_SCOPE)
endfunction()

# The project has written <value>. If it has taken items off the end of our repair, they stay off
# until the end of the configure: it may be looping until the list is empty.
function(_cuda_arch_auto_variable_written value)
  _cuda_arch_auto_noted(last "last.${CMAKE_CURRENT_BINARY_DIR}")
  string(FIND "${last}" "${value};" at)
  if(at EQUAL 0)
    _cuda_arch_auto_forget_notes("variable.${CMAKE_CURRENT_BINARY_DIR}.${value}")
    _cuda_arch_auto_note("variable.${CMAKE_CURRENT_BINARY_DIR}.${value}" ${value})
  endif()
endfunction()
