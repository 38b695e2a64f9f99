# Everything that the user, the project and the build tree ask for, as one record.
_cuda_arch_auto_use(
  data/Table gather/settings/Inputs gather/settings/ToolkitPins support/Files support/Record
  support/Text
)

# The record has the inputs under their names in lower case, the fields of Pins.cmake as `pins.*`,
# and:
#   is_users_list           whether the user gave the list in CMAKE_CUDA_ARCHITECTURES or CUDAARCHS
#   asked, asked_in     the list that counts, and where it came from
#   is_hard_coded           whether the project itself gave that list
#   replaced                the project's list that CUDA_ARCH_AUTO_OVERRIDE sets aside
#   earlier_gpus            the GPUs that this build tree was last configured for
#   is_cross, on_arm
#   refusal                 why an input cannot be used
function(_cuda_arch_auto_settings settings)
  set(inputs "")
  foreach(
    name
    IN
    ITEMS
      MINIMUM
      FALLBACK
      VARIANT
      MACHINE
      SEARCH_PATH
      COMPONENTS
      TIMEOUT
      PRESET
      DOWNLOAD
      OVERRIDE
      PARALLEL
  )
    string(TOLOWER ${name} field)
    _cuda_arch_auto_input(${field} ${name})
    list(APPEND inputs ${field})
  endforeach()
  if(fallback STREQUAL "")
    set(fallback portable)
  endif()
  if(timeout STREQUAL "")
    set(timeout 20)
  endif()
  _cuda_arch_auto_paths(machine "${machine}")
  _cuda_arch_auto_paths(search_path "${search_path}")

  _cuda_arch_auto_pins(pins)
  set(refusal "${pins.refusal}")
  _cuda_arch_auto_parse_components(components refusal "${components}")
  if(NOT timeout MATCHES "^[1-9][0-9]?[0-9]?[0-9]?$")
    set(refusal "CUDA_ARCH_AUTO_TIMEOUT takes whole seconds, from 1 to 9999.\n  ${timeout}")
  endif()
  foreach(switch IN ITEMS DOWNLOAD OVERRIDE PARALLEL)
    string(TOLOWER ${switch} field)
    string(TOUPPER "${${field}}" upper)
    if(NOT upper MATCHES "^(ON|TRUE|YES|Y|1|OFF|FALSE|NO|N|0)?$")
      set(refusal "CUDA_ARCH_AUTO_${switch} takes ON or OFF.\n  ${${field}}")
    endif()
  endforeach()

  _cuda_arch_auto_requested_list(list "${override}")
  set(asked "${list.targets}")
  set(asked_in "${list.name}")
  set(is_hard_coded "${list.is_hard_coded}")
  set(replaced "${list.replaced}")
  set(is_users_list FALSE)
  set(earlier_gpus "$CACHE{_CUDA_ARCH_AUTO_GPUS}")
  set(is_cross "${CMAKE_CROSSCOMPILING}")
  set(processor "${CMAKE_SYSTEM_PROCESSOR}")
  if(processor STREQUAL "")
    cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
  endif()
  string(REGEX MATCH "^(arm|ARM|aarch64)" on_arm "${processor}")

  _cuda_arch_auto_nested_fields(nested pins)
  _cuda_arch_auto_return(
    ${settings}
    ${inputs} ${nested} asked asked_in is_users_list is_hard_coded replaced earlier_gpus is_cross on_arm refusal
  )
endfunction()

# The full paths in <text>: a list, or what the platform's PATH would hold, or one with commas.
function(_cuda_arch_auto_paths out text)
  set(separators "[,:\r\n]")
  if(CMAKE_HOST_WIN32)
    set(separators "[,\r\n]")
  endif()
  set(paths "")
  foreach(item IN LISTS text)
    _cuda_arch_auto_absolute(whole "${item}")
    if(NOT EXISTS "${whole}")
      string(REGEX REPLACE "${separators}" ";" item "${item}")
    endif()
    foreach(path IN LISTS item)
      if(path MATCHES "[^ \t]")
        _cuda_arch_auto_absolute(path "${path}")
        list(APPEND paths "${path}")
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES paths)
  set(${out} "${paths}" PARENT_SCOPE)
endfunction()

# The components in <text>, where one of its libraries can stand for each. Sets <refusal_out> if one
# does not exist.
function(_cuda_arch_auto_parse_components out refusal_out text)
  _cuda_arch_auto_names(names "${text}")
  list(TRANSFORM names REPLACE "^(cuda::|lib)(.*)" "\\2")
  list(TRANSFORM names REPLACE "_static.*" "")
  list(TRANSFORM names REPLACE "^(nvtx3|nvtoolsext)$" nvtx)
  _cuda_arch_auto_keys(known components)
  set(components "")
  foreach(name IN LISTS names)
    set(found "")
    foreach(component IN LISTS known)
      _cuda_arch_auto_row(row components ${component})
      _cuda_arch_auto_names(libraries "${component} ${row.libraries}")
      if(name IN_LIST libraries)
        set(found ${component})
      endif()
    endforeach()
    if(NOT found)
      list(JOIN known ", " all)
      set(cause "CUDA_ARCH_AUTO_COMPONENTS names an unknown component.\n  ${name}")
      set(${refusal_out} "${cause}\nComponents: ${all}" PARENT_SCOPE)
    endif()
    list(APPEND components ${found})
  endforeach()
  list(REMOVE_DUPLICATES components)
  set(${out} "${components}" PARENT_SCOPE)
endfunction()

# The `targets` that count, the `name` of their source, whether the list `is_hard_coded`, and the
# list that `override` has `replaced`.
function(_cuda_arch_auto_requested_list record override)
  _cuda_arch_auto_users_value(own CMAKE_CUDA_ARCHITECTURES)
  _cuda_arch_auto_environment(from_environment CUDAARCHS)
  _cuda_arch_auto_input(from_input TARGETS)
  _cuda_arch_auto_is_cmakes_list(is_cmakes)
  get_property(help CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
  set(is_typed FALSE)
  if(help MATCHES "specified on the command line|^Set by CudaArchAuto|[Pp]reset")
    set(is_typed TRUE)
  endif()
  set(replaced "")
  if(override AND NOT is_cmakes AND (NOT is_typed OR NOT own.normal STREQUAL ""))
    set(replaced "${own.value}")
  endif()
  if(is_cmakes OR (override AND NOT is_typed))
    set(own.cached "")
  endif()

  set(name CMAKE_CUDA_ARCHITECTURES)
  set(is_hard_coded FALSE)
  if(NOT own.normal STREQUAL "" AND NOT override)
    set(targets "${own.normal}")
    set(is_hard_coded TRUE)
  elseif(NOT own.cached STREQUAL "")
    set(targets "${own.cached}")
  elseif(NOT from_environment STREQUAL "")
    set(targets "${from_environment}")
    set(name CUDAARCHS)
  else()
    set(targets "${from_input}")
    set(name CUDA_ARCH_AUTO_TARGETS)
  endif()
  if(targets STREQUAL "")
    set(targets auto)
  endif()
  _cuda_arch_auto_return(${record} targets name is_hard_coded replaced)
endfunction()

# Whether CMake itself filled the cache entry, with the compiler's default or with CUDAARCHS, when
# CUDA was enabled ahead of the include. Projects use its help string too, so the value has to fit.
function(_cuda_arch_auto_is_cmakes_list out)
  get_property(help CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
  set(value "$CACHE{CMAKE_CUDA_ARCHITECTURES}")
  if(NOT "$ENV{CUDAARCHS}" STREQUAL "")
    set(cmakes "$ENV{CUDAARCHS}")
  elseif(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
    string(REGEX MATCH "^(20|30|52|75)$" cmakes "${value}")
  else()
    _cuda_arch_auto_default_arch(cmakes "${CMAKE_CUDA_COMPILER_VERSION}")
  endif()
  set(${out} FALSE PARENT_SCOPE)
  if(help STREQUAL "CUDA architectures" AND NOT value STREQUAL "")
    if(value STREQUAL "$CACHE{_CUDA_ARCH_AUTO_CMAKES_LIST}")
      set(${out} TRUE PARENT_SCOPE)
    elseif(CMAKE_CUDA_COMPILER_LOADED AND value STREQUAL cmakes)
      set(${out} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()

# What nvcc <version> builds for when it is not told: its lowest target, but 52 in CUDA 11 and 12.
function(_cuda_arch_auto_default_arch out version)
  if(version VERSION_GREATER_EQUAL 13)
    set(${out} 75 PARENT_SCOPE)
  elseif(version VERSION_GREATER_EQUAL 11)
    set(${out} 52 PARENT_SCOPE)
  elseif(version VERSION_GREATER_EQUAL 9)
    set(${out} 30 PARENT_SCOPE)
  else()
    set(${out} 20 PARENT_SCOPE)
  endif()
endfunction()
