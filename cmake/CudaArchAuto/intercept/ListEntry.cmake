# Who made the cache entry CMAKE_CUDA_ARCHITECTURES. CMake does not record that, so it is inferred from the entry's help
# string. If that goes wrong, the user's list is repaired like a project's, or the project's is obeyed with a warning.
_cuda_arch_auto_use(decide/ArchLists gather/settings/OwnValues support)

# Notes an entry that the user typed. This has to come first: a set(CACHE) changes the help string.
function(_cuda_arch_auto_note_users_list)
  set(value "$CACHE{CMAKE_CUDA_ARCHITECTURES}")
  _cuda_arch_auto_list_entry_owner(owner)
  if(NOT owner MATCHES "^(project|cmake)$")
    return()
  endif()
  # The help string of a -D entry differs between releases, so this one is asked for it.
  _cuda_arch_auto_execute(
    asked COMMAND "${CMAKE_COMMAND}" -DCMAKE_CUDA_ARCHITECTURES=1 -P
    "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/TypedHelp.cmake"
  )
  string(STRIP "${asked.output}" typed)
  _cuda_arch_auto_result_help(edited)
  _cuda_arch_auto_property(help CACHE CMAKE_CUDA_ARCHITECTURES HELPSTRING)
  set(arguments "")
  if(EXISTS /proc/self/cmdline) # The project's set(CACHE) may have come before the include.
    file(STRINGS /proc/self/cmdline arguments REGEX "^(-D)?CMAKE_CUDA_ARCHITECTURES[:=]")
  endif()
  string(FIND "${arguments}|" "=${value}|" at)
  string(REPLACE ";" "\\;" escaped "${value}")
  string(FIND "${arguments}|" "=${escaped}|" escaped_at)
  if(typed STREQUAL "-- ${help}" OR help STREQUAL edited OR at GREATER 0 OR escaped_at GREATER 0)
    _cuda_arch_auto_keep(LIST_ENTRY "user ${value}")
  endif()
endfunction()

# `user`, `project`, `ours`, `none`, or `cmake` for what CMake filled in when CUDA was enabled ahead
# of the include: the compiler's default, or CUDAARCHS. Projects use that help string too.
function(_cuda_arch_auto_list_entry_owner out)
  set(value "$CACHE{CMAKE_CUDA_ARCHITECTURES}")
  _cuda_arch_auto_is_our_entry(is_ours CMAKE_CUDA_ARCHITECTURES)
  _cuda_arch_auto_property(help CACHE CMAKE_CUDA_ARCHITECTURES HELPSTRING)
  _cuda_arch_auto_default_arch(default "${CMAKE_CUDA_COMPILER_VERSION}")
  if(NOT "$ENV{CUDAARCHS}" STREQUAL "")
    set(default "$ENV{CUDAARCHS}")
  elseif(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
    string(REGEX MATCH "^(20|30|52|75)$" default "${value}")
  endif()
  string(REGEX MATCH "^([a-z]+) (.*)" earlier "$CACHE{_CUDA_ARCH_AUTO_LIST_ENTRY}")
  set(owner project)
  if(value STREQUAL "")
    set(owner none)
  elseif(is_ours)
    set(owner ours)
  elseif(earlier AND value STREQUAL CMAKE_MATCH_2 AND NOT CMAKE_MATCH_1 STREQUAL "ours")
    set(owner ${CMAKE_MATCH_1})
  elseif(CMAKE_CUDA_COMPILER_LOADED AND help STREQUAL "CUDA architectures" AND value STREQUAL default)
    set(owner cmake)
  endif()
  set(${out} ${owner} PARENT_SCOPE)
endfunction()
