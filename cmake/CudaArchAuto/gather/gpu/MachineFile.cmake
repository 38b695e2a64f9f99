# Reading machine files. The driver probe writes one too.
_cuda_arch_auto_use(decide/ArchLists support/Record)

# The capability that <text> spells (8.6, 86, sm_86, 8 for 8.0, [8, 6]); empty if it is impossible.
function(_cuda_arch_auto_read_capability out text)
  string(TOLOWER "${text}" text)
  string(REGEX REPLACE "[][() \"]|\\\\[tnr]" "" text "${text}")
  string(REGEX REPLACE "^(sm|compute)[-_]?" "" text "${text}")
  set(capability "")
  if(text MATCHES "^([1-9]|[12][0-9])[.,]([0-9])0*[af]?$")
    set(capability ${CMAKE_MATCH_1}${CMAKE_MATCH_2})
  elseif(text MATCHES "^([1-9]|1[0-9])$")
    set(capability ${text}0)
  elseif(text MATCHES "^([2-9][0-9]|[12][0-9][0-9])[af]?$")
    set(capability ${CMAKE_MATCH_1})
  endif()
  set(${out} "${capability}" PARENT_SCOPE)
endfunction()

# The CUDA version that <text> spells (12.4, 12, 12.4.1, 12040); empty if it spells none.
function(_cuda_arch_auto_read_driver_version out text)
  string(TOLOWER "${text}" text)
  string(REGEX REPLACE "cuda|[v \t\r\n]" "" text "${text}")
  set(version "")
  if(text MATCHES "^([1-9][0-9]?)[.,]([0-9][0-9]?)(\\.[0-9]+)?$")
    set(version ${CMAKE_MATCH_1}.${CMAKE_MATCH_2})
  elseif(text MATCHES "^[1-9][0-9]?$")
    set(version ${text}.0)
  elseif(text MATCHES "^([1-9][0-9]?)0([0-9])0$")
    set(version ${CMAKE_MATCH_1}.${CMAKE_MATCH_2})
  endif()
  set(${out} "${version}" PARENT_SCOPE)
endfunction()

# Whether the JSON <text> is nested more than 64 deep. CMake's parser aborts the process past 1000.
function(_cuda_arch_auto_is_too_deep out text)
  string(REGEX REPLACE "\\\\." "" text "${text}")
  string(REGEX REPLACE "\"[^\"]*\"|//[^\n]*|/\\*[^*]*\\*/" "" text "${text}")
  string(REGEX REPLACE "[^][{}]+" "" text "${text}")
  string(REPLACE "[" "{" text "${text}")
  string(REPLACE "]" "}" text "${text}")
  foreach(depth RANGE 1 64)
    string(REPLACE "{}" "" text "${text}")
  endforeach()
  string(LENGTH "${text}" left)
  set(${out} FALSE PARENT_SCOPE)
  if(text MATCHES "{}" OR left GREATER 64)
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# The object in <text> as `json`, or an `error` that goes after the file's name.
function(_cuda_arch_auto_load_json record text)
  _cuda_arch_auto_clear(json error)
  string(ASCII 239 187 191 byte_order_mark)
  string(REPLACE "${byte_order_mark}" "" text "${text}")
  # As a number, 8.6 would come back as 8.5999999999999996.
  set(key "\"(compute_capability|driver_cuda)\"[ \t\r\n]*:[ \t\r\n]*")
  string(REGEX REPLACE "(${key})([0-9][0-9.]*)" "\\1\"\\3\"" text "${text}")
  _cuda_arch_auto_is_too_deep(is_too_deep "${text}")

  if(NOT text MATCHES "[^ \t\r\n]")
    set(error "is empty.")
  elseif(NOT text MATCHES "^[ \t\r\n]*[[{/]")
    set(error "is not valid JSON in UTF-8.")
  elseif(is_too_deep)
    set(error "is nested more than 64 levels deep.")
  else()
    # Alone, the parser would ignore a second document after the first.
    string(JSON count ERROR_VARIABLE cause LENGTH "[${text}\n]")
    string(JSON type ERROR_VARIABLE ignored TYPE "[${text}\n]" 0)
    if(cause)
      string(REGEX MATCH "Line [0-9]+[^\n]*\n[^\n]*" cause "${cause}")
      string(REGEX REPLACE "\n *" ": " cause "${cause}")
      set(error "is not valid JSON in UTF-8. ${cause}")
    elseif(count EQUAL 1 AND type STREQUAL "OBJECT")
      string(JSON json GET "[${text}\n]" 0)
    else()
      set(error "has to hold one JSON object.")
    endif()
  endif()
  _cuda_arch_auto_return(${record} json error)
endfunction()

# _cuda_arch_auto_read_machine for the file at <path>.
function(_cuda_arch_auto_read_machine_file record path)
  _cuda_arch_auto_clear(text error)
  if(NOT EXISTS "${path}" OR IS_DIRECTORY "${path}")
    set(error "does not exist, or is not a readable file.")
  else()
    file(SIZE "${path}" size)
    if(size GREATER 1048576)
      set(error "has ${size} bytes, and the limit is 1 MB.")
    elseif(size GREATER 0)
      file(READ "${path}" text)
    endif()
  endif()
  _cuda_arch_auto_read_machine(machine "${text}")
  if(NOT error STREQUAL "")
    set(machine.error "${error}")
  endif()
  _cuda_arch_auto_pass_on(${record} machine)
endfunction()

# Reads the <text> of a machine file. The record has:
#   devices               the capability of each device, in order
#   gpus, name.<gpu>      each capability once, with the name of its first device
#   driver                the CUDA version of the driver, if the file gives it
#   json                  the whole file
#   impossible            says which device has no possible capability, if one has none
#   error                 why the file cannot be read; it goes after the file's name
function(_cuda_arch_auto_read_machine record text)
  _cuda_arch_auto_load_json(file "${text}")
  set(json "${file.json}")
  set(error "${file.error}")
  _cuda_arch_auto_clear(driver array)
  if(error STREQUAL "")
    string(JSON format ERROR_VARIABLE no_format GET "${json}" format)
    string(JSON type ERROR_VARIABLE ignored TYPE "${json}" devices)
    string(JSON version ERROR_VARIABLE no_version GET "${json}" driver_cuda)
    _cuda_arch_auto_read_driver_version(driver "${version}")
    string(STRIP "${format}" format)
    string(SUBSTRING "${version}" 0 40 version)
    if(no_format OR NOT format MATCHES "^[1-9][0-9]*(\\.0)?$")
      set(error "needs the field \"format\": 1.")
    elseif(format GREATER 1)
      set(error "has \"format\": ${format}, and this release reads 1. Update CudaArchAuto.")
    elseif(NOT type STREQUAL "ARRAY")
      set(error "needs the field \"devices\", an array.")
    elseif(NOT no_version AND NOT version STREQUAL "" AND driver STREQUAL "")
      set(
        error
        "has \"driver_cuda\": \"${version}\". That field takes a CUDA version, such as 12.4."
      )
    else()
      string(JSON array GET "${json}" devices)
    endif()
  endif()
  _cuda_arch_auto_read_devices(read "${array}")
  foreach(field IN LISTS read.fields)
    set(${field} "${read.${field}}")
  endforeach()
  _cuda_arch_auto_return(${record} json error driver ${read.fields})
endfunction()

# The device fields of _cuda_arch_auto_read_machine, from the <array> that string(JSON) wrote.
# Each call of string(JSON) parses all of its input, so the array is split by its indentation.
function(_cuda_arch_auto_read_devices record array)
  _cuda_arch_auto_clear(devices gpus impossible names elements)
  if(array MATCHES "^\\[[ \n]*\\]$|^$")
    set(array "")
  else()
    string(REGEX REPLACE "^\\[|\\]$" "" array "${array}")
    string(
      REGEX REPLACE "(\"compute_capability\" : )[\n ]*\\[([^]]*)\\]"
      "\\1(\\2)"
      array
      "${array}"
    )
    string(REPLACE ";" "\\u003b" array "${array}")
    string(REPLACE "[" "\\u005b" array "${array}")
    string(REPLACE "]" "\\u005d" array "${array}")
    string(REGEX REPLACE ",\n  ([^ ])" ";\\1" elements "${array}")
  endif()
  set(index 0)
  foreach(element IN LISTS elements)
    string(
      REGEX MATCH "\n    \"compute_capability\" : (\\([^)]*\\)|[^\n]*[^,\n])"
      ignored
      "${element}"
    )
    string(REPLACE "\n" "" text "${CMAKE_MATCH_1}")
    _cuda_arch_auto_read_capability(gpu "${text}")
    if(gpu STREQUAL "" AND impossible STREQUAL "")
      string(SUBSTRING "${text}" 0 40 text)
      set(impossible "devices[${index}] has the impossible \"compute_capability\" ${text}")
      if(text STREQUAL "")
        set(impossible "devices[${index}] has no \"compute_capability\"")
      endif()
    elseif(NOT gpu STREQUAL "" AND NOT gpu IN_LIST gpus)
      list(APPEND gpus ${gpu})
      list(APPEND names name.${gpu})
      _cuda_arch_auto_device_name(name.${gpu} "${element}")
    endif()
    string(APPEND devices ";${gpu}")
    math(EXPR index "${index} + 1")
  endforeach()
  string(REGEX REPLACE "^;(.*)" "\\1" devices "${devices}")
  _cuda_arch_auto_sorted(gpus ${gpus})
  _cuda_arch_auto_return(${record} devices gpus impossible ${names})
endfunction()

# The name in the device <element>, fit for one line of a message.
function(_cuda_arch_auto_device_name out element)
  set(name "")
  if(element MATCHES "\n    \"name\" : (\"[^\n]*\")")
    string(REGEX REPLACE "\\\\u00([01].|7f)" " " name "${CMAKE_MATCH_1}")
    string(JSON name ERROR_VARIABLE cause GET "[${name}]" 0)
    string(
      ASCII 8 9 10 12 13
      controls
    )
    string(REGEX REPLACE "[${controls}]" " " name "${name}")
    string(STRIP "${name}" name)
  endif()
  string(LENGTH "${name}" length)
  if(length EQUAL 0 OR length GREATER 256 OR name MATCHES "NOTFOUND$")
    set(name GPU)
  endif()
  set(${out} "${name}" PARENT_SCOPE)
endfunction()
