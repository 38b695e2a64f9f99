# Taking flags out that select an arch which the toolkit lacks, or which the override replaces.
_cuda_arch_auto_use(apply/Changes decide/Flags support/Notes support/Record)

# <text> without the flags whose archs are not <allowed>. The change is noted for <place>.
function(_cuda_arch_auto_strip out text allowed place)
  set(${out} "${text}" PARENT_SCOPE)
  if(text MATCHES "sm_|compute_|native|=all")
    _cuda_arch_auto_without_flags(flags "${text}" "${allowed}")
    if(flags.removed)
      list(JOIN flags.removed ", " removed)
      _cuda_arch_auto_note_change("flags ${removed}" "took out the flags for ${removed}" "${place}")
      _cuda_arch_auto_note(dropped ${flags.removed})
      set(${out} "${flags.rest}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# The configurations that are built, in upper case; NONE stands for a build that has no type.
function(_cuda_arch_auto_configurations out)
  get_property(is_multi GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" configurations)
  if(is_multi)
    string(TOUPPER "${CMAKE_CONFIGURATION_TYPES}" configurations)
  endif()
  if(configurations STREQUAL "")
    set(configurations NONE)
  endif()
  set(${out} "${configurations}" PARENT_SCOPE)
endfunction()

# The variables CMAKE_CUDA_FLAGS[_<CONFIG>] of <directory> that have to change, as a record.
function(_cuda_arch_auto_strip_variables record directory decision)
  set(names "")
  if(${decision}.settings.repairs AND NOT ${decision}.architectures STREQUAL "OFF")
    _cuda_arch_auto_allowed_in_flags(allowed ${decision})
    _cuda_arch_auto_configurations(candidates)
    list(TRANSFORM candidates PREPEND CMAKE_CUDA_FLAGS_)
    foreach(name IN ITEMS CMAKE_CUDA_FLAGS ${candidates})
      get_directory_property(flags DIRECTORY "${directory}" DEFINITION ${name})
      _cuda_arch_auto_strip(${name} "${flags}" "${allowed}" ${name})
      if(NOT ${name} STREQUAL flags)
        list(APPEND names ${name})
      endif()
    endforeach()
  endif()
  _cuda_arch_auto_return(${record} ${names})
endfunction()

# Strips the <properties> of <target>, or of its source <file> if that is not empty, and gives what
# is left in them. Nothing is stripped if <allowed> is empty.
function(
  _cuda_arch_auto_strip_properties
  out
  target
  file
  properties
  allowed
)
  set(all "")
  foreach(property IN LISTS properties)
    if(file STREQUAL "")
      get_target_property(text ${target} ${property})
    else()
      get_source_file_property(text "${file}" TARGET_DIRECTORY ${target} ${property})
    endif()
    if(NOT text MATCHES "sm_|compute_|native|=all")
      continue()
    endif()
    set(rest "${text}")
    if(allowed)
      _cuda_arch_auto_strip(rest "${text}" "${allowed}" ${target})
    endif()
    if(NOT rest STREQUAL text AND file STREQUAL "")
      set_property(TARGET ${target} PROPERTY ${property} "${rest}")
    elseif(NOT rest STREQUAL text)
      set_property(SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY ${property} "${rest}")
    endif()
    string(APPEND all " ${rest}")
  endforeach()
  set(${out} "${all}" PARENT_SCOPE)
endfunction()
