# Toolkit pins that are versions: 12, 12.4, 11.8...12.4 or 11.8...<13.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/../support/Record.cmake")

# The releases that <text> allows, from `low` up to but not including `high`. Both are empty if it
# is no version. A third number is ignored: NVIDIA's release 12.4.1 holds nvcc 12.4.131.
function(_cuda_arch_auto_parse_range range text)
  string(TOLOWER "${text}" text)
  string(REGEX REPLACE "[ \t]|cuda[-_]?|v" "" text "${text}")
  string(REGEX REPLACE "([0-9]+\\.[0-9]+)\\.[0-9]+" "\\1" text "${text}")
  string(REGEX REPLACE "\\.[x*]" "" text "${text}")
  _cuda_arch_auto_clear(low high)
  set(version "[0-9][0-9]?\\.[0-9][0-9]?|[0-9][0-9]?")
  if(text MATCHES "^(${version})$")
    set(text "${text}...${text}")
  endif()
  if(text MATCHES "^(${version})\\.\\.\\.(<?)(${version})$")
    set(low "${CMAKE_MATCH_1}")
    set(high "${CMAKE_MATCH_3}")
    set(is_exclusive "${CMAKE_MATCH_2}")
    if(NOT is_exclusive AND high MATCHES "^([0-9]+\\.)?([0-9]+)$")
      math(EXPR next "${CMAKE_MATCH_2} + 1")
      set(high "${CMAKE_MATCH_1}${next}")
    endif()
  endif()
  _cuda_arch_auto_return(${range} low high)
endfunction()

# Whether <version> is in <range>. An empty range allows all.
function(_cuda_arch_auto_in_range out version range)
  set(${out} TRUE PARENT_SCOPE)
  if(NOT "${${range}.low}" STREQUAL "")
    if(version VERSION_LESS ${range}.low OR version VERSION_GREATER_EQUAL ${range}.high)
      set(${out} FALSE PARENT_SCOPE)
    endif()
  endif()
endfunction()
