# Everything that the user, the project and the build tree ask for, as one record.
_cuda_arch_auto_use(
  apply/Current data/Components data/Table gather/settings/Inputs gather/settings/OwnValues
  gather/settings/ToolkitPins intercept/ListEntry platform/Platform support/Files support/Record
  support/Text
)

# The record has the inputs under their names in lower case, the fields of ToolkitPins.cmake as
# `pins.*`, those of _cuda_arch_auto_asked_list, and:
#   is_guest       whether the modules were injected into someone else's project
#   repairs        whether the project's lists are repaired, as opposed to obeyed
#   gets_root      whether CUDAToolkit_ROOT may be set: under old policies it brings a warning
#   needs.*        what the project asks of the toolkit: see resolve/Needs.cmake
#   earlier_gpus   the GPUs that this build tree was last configured for
#   is_cross, on_arm
#   refusal        why an input cannot be used
function(_cuda_arch_auto_settings settings)
  _cuda_arch_auto_read_inputs(inputs)
  _cuda_arch_auto_unpack(inputs)
  _cuda_arch_auto_pins(pins)
  if(refusal STREQUAL "")
    set(refusal "${pins.refusal}")
  endif()
  if(pins.is_enabled AND NOT pins.host AND EXISTS "$CACHE{_CUDA_ARCH_AUTO_DEFAULT_HOST}")
    # This tree's host compiler is nvcc's default, so CMake was not told of it.
    set(pins.host "$CACHE{_CUDA_ARCH_AUTO_DEFAULT_HOST}")
    set(pins.host_name tree)
  endif()

  _cuda_arch_auto_clear(role needs.range.low needs.range.high needs.package needs.standard)
  if(NOT CMAKE_SCRIPT_MODE_FILE)
    _cuda_arch_auto_property(role DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" _cuda_arch_auto_role)
  endif()
  string(COMPARE EQUAL "${role}" guest is_guest)
  set(repairs FALSE)
  if(is_guest OR override)
    set(repairs TRUE)
  endif()
  set(gets_root TRUE)
  if(is_guest OR CMAKE_MINIMUM_REQUIRED_VERSION VERSION_LESS 3.12)
    set(gets_root FALSE)
  endif()
  if(CMAKE_CUDA_STANDARD_REQUIRED AND NOT pins.is_enabled)
    string(REGEX MATCH "^[0-9]+$" needs.standard "${CMAKE_CUDA_STANDARD}")
  endif()
  _cuda_arch_auto_asked_list(list ${repairs})
  _cuda_arch_auto_unpack(list)
  _cuda_arch_auto_add_line(refusal "${list_refusal}")

  set(earlier_gpus "$CACHE{_CUDA_ARCH_AUTO_GPUS}")
  set(is_cross "${CMAKE_CROSSCOMPILING}")
  set(processor "${CMAKE_SYSTEM_PROCESSOR}")
  if(processor STREQUAL "")
    cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
  endif()
  string(REGEX MATCH "^(arm|ARM|aarch64)" on_arm "${processor}")
  _cuda_arch_auto_nested_fields(nested pins)
  _cuda_arch_auto_return(
    ${settings} ${inputs.fields} ${list.fields} ${nested} is_guest repairs gets_root earlier_gpus is_cross on_arm
    needs.range.low needs.range.high needs.package needs.standard
  )
endfunction()

# The CUDA_ARCH_AUTO_* inputs that bear on the decision, and a `refusal` if one cannot be used.
function(_cuda_arch_auto_read_inputs record)
  set(switches "DOWNLOAD;OVERRIDE;PARALLEL;QUICK")
  set(names "MINIMUM;FALLBACK;VARIANT;MACHINE;SEARCH_PATH;COMPONENTS;TIMEOUT;PRESET;${switches}")
  string(TOLOWER "${names}" fields)
  set(refusal "")
  foreach(name field IN ZIP_LISTS names fields)
    _cuda_arch_auto_input(${field} ${name})
    string(TOUPPER "${${field}}" upper)
    if(name IN_LIST switches AND NOT upper MATCHES "^(ON|TRUE|YES|Y|1|OFF|FALSE|NO|N|0)?$")
      set(refusal "CUDA_ARCH_AUTO_${name} takes ON or OFF.\n  ${${field}}")
    endif()
  endforeach()
  if(fallback STREQUAL "")
    set(fallback portable)
  endif()
  if(timeout STREQUAL "")
    set(timeout 20)
  elseif(NOT timeout MATCHES "^[1-9][0-9]?[0-9]?[0-9]?$")
    set(refusal "CUDA_ARCH_AUTO_TIMEOUT takes whole seconds, from 1 to 9999.\n  ${timeout}")
  endif()
  _cuda_arch_auto_paths(machine "${machine}")
  _cuda_arch_auto_paths(search_path "${search_path}")
  _cuda_arch_auto_parse_components(components refusal "${components}")
  _cuda_arch_auto_return(${record} ${fields} refusal)
endfunction()

# The full paths in <text>: a list, or what the platform's PATH would hold, or one with commas.
function(_cuda_arch_auto_paths out text)
  _cuda_arch_auto_platform(platform)
  set(separators "[,${platform.path_separator}\r\n]")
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

# The list to decide on. If the project's lists get <repairs>, its own is set aside. The record has:
#   asked, asked_in   the list, and the variable that it came from
#   is_users_list     whether the user gave it in CMAKE_CUDA_ARCHITECTURES or CUDAARCHS
#   is_hard_coded     whether the project gave it
#   projects_list     the project's own list by now, whether it counts or not
#   list_refusal
function(_cuda_arch_auto_asked_list record repairs)
  _cuda_arch_auto_users_value(own CMAKE_CUDA_ARCHITECTURES)
  _cuda_arch_auto_list_entry_owner(owner)
  _cuda_arch_auto_environment(from_environment CUDAARCHS)
  _cuda_arch_auto_input(asked TARGETS)
  _cuda_arch_auto_clear(toolchain users_list list_refusal)
  set(projects_list "${own.normal}")
  if(EXISTS "${CMAKE_TOOLCHAIN_FILE}")
    file(READ "${CMAKE_TOOLCHAIN_FILE}" toolchain)
  endif()
  string(REGEX MATCH "[^; ]+" item "${own.value}")
  string(REGEX MATCH "\n[^#\n]*\\( *CMAKE_CUDA_ARCHITECTURES[^)]*" toolchain "\n${toolchain}")
  string(FIND "${toolchain}" "${item}" in_toolchain)
  _cuda_arch_auto_is_cmakes_spelling(is_plain "${own.value}")
  if(item AND in_toolchain GREATER 0)
    set(users_list "${own.value}")
    set(projects_list "")
    if(NOT is_plain AND NOT toolchain MATCHES "CACHE")
      set(
        list_refusal
        "CMake reads the list in a toolchain file by itself, and does not take this one."
      )
      string(APPEND list_refusal "\n  ${own.value}\nSet CUDA_ARCH_AUTO_TARGETS there in its place.")
    endif()
  elseif(owner STREQUAL "user")
    set(users_list "${own.cached}")
  elseif(owner STREQUAL "project" AND projects_list STREQUAL "")
    set(projects_list "${own.cached}")
  endif()

  set(asked_in CMAKE_CUDA_ARCHITECTURES)
  set(is_hard_coded FALSE)
  set(is_users_list TRUE)
  if(NOT projects_list STREQUAL "" AND NOT repairs)
    set(asked "${projects_list}")
    set(is_hard_coded TRUE)
  elseif(NOT users_list STREQUAL "")
    set(asked "${users_list}")
  elseif(NOT from_environment STREQUAL "")
    set(asked "${from_environment}")
    set(asked_in CUDAARCHS)
  else()
    set(asked_in CUDA_ARCH_AUTO_TARGETS)
    set(is_users_list FALSE)
  endif()
  if(asked STREQUAL "")
    set(asked auto)
  endif()
  _cuda_arch_auto_return(
    ${record} asked asked_in is_users_list is_hard_coded projects_list list_refusal
  )
endfunction()

# Whether CMake itself takes <list>.
function(_cuda_arch_auto_is_cmakes_spelling out list)
  set(${out} FALSE PARENT_SCOPE)
  if(list MATCHES "^(all|all-major|native)$" AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.24)
    set(${out} TRUE PARENT_SCOPE)
  elseif("${list};" MATCHES "^([0-9]+[af]?(-real|-virtual)?;)+$|^OFF;$")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()
