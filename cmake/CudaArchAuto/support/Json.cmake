# Writing JSON.

# A JSON object. The arguments are pairs of a key and the name of the variable that holds its value.
# A keyword says what the variables after it hold:
#   TEXT    any text; this is the default
#   LIST    a CMake list, which becomes an array of strings
#   JSON    a JSON value, such as a number or the result of this function; empty stands for null
#   ITEMS   JSON values with a comma before each, which become an array
# The locals start with an underscore, so that they hide none of those variables.
function(_cuda_arch_auto_json _out)
  set(_members "")
  set(_kind TEXT)
  while(NOT ARGN STREQUAL "")
    if(ARGN MATCHES "^(TEXT|LIST|JSON|ITEMS);")
      list(POP_FRONT ARGN _kind)
    endif()
    list(POP_FRONT ARGN _key _variable)
    _cuda_arch_auto_json_value(_value ${_kind} "${${_variable}}")
    string(APPEND _members ",\"${_key}\": ${_value}")
  endwhile()
  string(REGEX REPLACE "^,(.*)" "\\1" _members "${_members}")
  set(${_out} "{${_members}}" PARENT_SCOPE)
endfunction()

# <value> as JSON, where <kind> is a keyword of _cuda_arch_auto_json.
function(_cuda_arch_auto_json_value out kind value)
  if(kind STREQUAL "ITEMS" OR (kind STREQUAL "LIST" AND value STREQUAL ""))
    string(REGEX REPLACE "^,(.*)" "\\1" value "${value}")
    set(value "[${value}]")
  elseif(NOT kind STREQUAL "JSON")
    string(REGEX REPLACE "[\\\"]" "\\\\\\0" value "${value}")
    string(REPLACE "\n" "\\n" value "${value}")
    string(ASCII 1 45 31 controls) # A range: 45 is "-".
    string(REGEX REPLACE "[${controls}]" " " value "\"${value}\"")
    if(kind STREQUAL "LIST")
      string(REPLACE ";" "\", \"" value "[${value}]")
    endif()
  elseif(value STREQUAL "")
    set(value null)
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()
