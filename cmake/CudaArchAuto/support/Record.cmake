# Records carry facts between the stages. A record `r` is the variables `r.<field>`, and `r.fields`
# lists them. Functions take records by name, so any text can be a value.

# Hands the calling function's variables <field>... to its caller as the fields of <record>.
# A macro, because only a macro can set variables in its caller's parent scope.
macro(_cuda_arch_auto_return record)
  foreach(_field IN ITEMS ${ARGN})
    set(${record}.${_field} "${${_field}}" PARENT_SCOPE)
  endforeach()
  set(${record}.fields "${ARGN}" PARENT_SCOPE)
endmacro()

# Empties the variables. A function sees its callers' variables, the project's among them, so each
# local that is read or appended to has to start from a known value.
macro(_cuda_arch_auto_clear)
  foreach(_variable IN ITEMS ${ARGN})
    set(${_variable} "")
  endforeach()
endmacro()

# Gives the variable the value if it is empty.
function(_cuda_arch_auto_default _variable _value)
  if("${${_variable}}" STREQUAL "")
    set(${_variable} "${_value}" PARENT_SCOPE)
  endif()
endfunction()

# The names of all variables of the records, for returning them inside another record.
function(_cuda_arch_auto_nested_fields out)
  set(names "")
  foreach(record IN LISTS ARGN)
    list(TRANSFORM ${record}.fields PREPEND "${record}." OUTPUT_VARIABLE fields)
    list(APPEND names ${fields} ${record}.fields)
  endforeach()
  set(${out} "${names}" PARENT_SCOPE)
endfunction()

function(_cuda_arch_auto_copy to from)
  _cuda_arch_auto_pass_on(${to} ${from})
endfunction()

# A hash of everything in <record>.
function(_cuda_arch_auto_fingerprint out record)
  set(text "")
  foreach(field IN LISTS ${record}.fields)
    string(APPEND text "${field}=${${record}.${field}}\n")
  endforeach()
  string(SHA1 hash "${text}")
  set(${out} "${hash}" PARENT_SCOPE)
endfunction()

# Keeps <record> under <key> until CMake exits.
function(_cuda_arch_auto_remember key record)
  foreach(field IN LISTS ${record}.fields ITEMS fields)
    set_property(GLOBAL PROPERTY "_cuda_arch_auto.${key}.${field}" "${${record}.${field}}")
  endforeach()
endfunction()

# The record kept under <key>. `<record>.fields` is empty if there is none.
function(_cuda_arch_auto_recall record key)
  set(prefix "_cuda_arch_auto.${key}")
  get_property(_cuda_arch_auto_fields GLOBAL PROPERTY "${prefix}.fields")
  foreach(field IN LISTS _cuda_arch_auto_fields ITEMS fields)
    get_property(_cuda_arch_auto_value GLOBAL PROPERTY "${prefix}.${field}")
    set(${record}.${field} "${_cuda_arch_auto_value}" PARENT_SCOPE)
  endforeach()
endfunction()

# Hands the calling function's record <from> to its caller as <to>.
macro(_cuda_arch_auto_pass_on to from)
  foreach(_field IN LISTS ${from}.fields ITEMS fields)
    set(${to}.${_field} "${${from}.${_field}}" PARENT_SCOPE)
  endforeach()
endmacro()

# Makes each field of <record> a variable of the caller, under the field's own name.
function(_cuda_arch_auto_unpack _record)
  foreach(_field IN LISTS ${_record}.fields)
    set(${_field} "${${_record}.${_field}}" PARENT_SCOPE)
  endforeach()
endfunction()

# The property <name> of the <kind> of thing (TARGET, DIRECTORY, CACHE...) called <owner>; empty if
# it is not set. get_property would unset <out> then, and a cache entry of that name would show.
function(_cuda_arch_auto_property out kind owner name)
  get_property(_cuda_arch_auto_value ${kind} "${owner}" PROPERTY "${name}")
  set(${out} "${_cuda_arch_auto_value}" PARENT_SCOPE)
endfunction()
