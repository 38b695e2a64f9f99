# Finding what the project did after the decision that would break it: lists of its own, and parts
# of another toolkit. Apply.cmake has loaded what every project needs; the rest waits until needed.
_cuda_arch_auto_use(
  decide/ArchLists decide/Flags decide/ToolkitFit gather/toolkit/Layout gather/toolkit/Toolkit
  support/Files support/Messages support/Text
)

# Notes the <targets> of <directory> that have a list of their own, and checks their headers.
function(_cuda_arch_auto_audit_targets directory targets decision)
  if(NOT targets)
    return()
  endif()
  get_directory_property(flags DIRECTORY "${directory}" DEFINITION CMAKE_CUDA_FLAGS)
  get_directory_property(decided DIRECTORY "${directory}" DEFINITION CUDA_ARCH_AUTO_ARCHITECTURES)
  foreach(target IN LISTS targets)
    get_property(list TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
    get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
    get_property(is_fitted TARGET ${target} PROPERTY _cuda_arch_auto_fitted)
    set(from_flags.has_keyword FALSE)
    if("${flags};${options}" MATCHES "sm_|compute_|arch")
      _cuda_arch_auto_architecture_flags(from_flags "${flags} ${options}")
      list(APPEND list ${from_flags.architectures})
    endif()
    if(NOT list STREQUAL decided AND NOT is_fitted AND NOT from_flags.has_keyword)
      string(SHA1 group "${list}")
      set_property(GLOBAL PROPERTY _cuda_arch_auto.audit.${group}.list "${list}")
      set_property(GLOBAL APPEND PROPERTY _cuda_arch_auto.audit.${group}.targets ${target})
      set_property(GLOBAL APPEND PROPERTY _cuda_arch_auto.audit ${group})
    endif()

    get_property(includes TARGET ${target} PROPERTY INCLUDE_DIRECTORIES)
    foreach(include IN LISTS includes)
      if(EXISTS "${include}/cuda_runtime_api.h")
        _cuda_arch_auto_audit_headers("${include}" "the target ${target} includes" ${decision})
      endif()
    endforeach()
  endforeach()
endfunction()

# Stops if <directory> has the headers of another release. <who> says how they come in.
function(_cuda_arch_auto_audit_headers directory who decision)
  get_property(checked GLOBAL PROPERTY _cuda_arch_auto.checked_headers)
  if(directory IN_LIST checked)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY _cuda_arch_auto.checked_headers "${directory}")
  _cuda_arch_auto_header_version(version "${directory}/cuda_runtime_api.h")
  if(version AND NOT version VERSION_EQUAL ${decision}.toolkit.version)
    _cuda_arch_auto_fail_on_mix(
      ${decision}
      "${who} ${directory}, with the headers of CUDA ${version}"
      "Take that directory out, or pin its toolkit with CUDA_ARCH_AUTO_TOOLKIT and --fresh."
    )
  endif()
endfunction()

# Stops if find_package(CUDAToolkit) has come to another toolkit than the compiler's.
function(_cuda_arch_auto_audit_package decision)
  if(NOT CUDA_CUDART OR ${decision}.settings.is_cross)
    return()
  endif()
  _cuda_arch_auto_library(shared ${decision}.toolkit cudart)
  _cuda_arch_auto_library(static ${decision}.toolkit cudart_static)
  get_filename_component(shared "${shared}" REALPATH)
  get_filename_component(static "${static}" REALPATH)
  foreach(name IN ITEMS CUDA_CUDART CUDA_cudart_LIBRARY CUDA_cudart_static_LIBRARY)
    get_filename_component(library "${${name}}" REALPATH)
    if(${name} AND NOT library STREQUAL shared AND NOT library STREQUAL static)
      _cuda_arch_auto_fail_on_mix(
        ${decision}
        "find_package(CUDAToolkit) has ${name} = ${${name}}"
        "Include CudaArchAuto ahead of that call, and configure with --fresh."
      )
    endif()
  endforeach()
  # For C++ files, the compiler looks here before the imported targets' system directories.
  file(TO_CMAKE_PATH "$ENV{CPATH}" directories)
  _cuda_arch_auto_first_file(header "${directories}" cuda_runtime_api.h)
  if(header)
    get_filename_component(directory "${header}" DIRECTORY)
    _cuda_arch_auto_audit_headers("${directory}" "CPATH has" ${decision})
  endif()
endfunction()

function(_cuda_arch_auto_fail_on_mix decision other fix)
  set(own "CUDA ${${decision}.toolkit.version} at ${${decision}.toolkit.root}")
  _cuda_arch_auto_fail(
    "two toolkits are mixed.\n  The compiler is from ${own},\n  but ${other}.\n${fix}"
  )
endfunction()

# Warns once for each list that misses a GPU, or has a target that the toolkit lacks.
function(_cuda_arch_auto_report_audit decision)
  get_property(groups GLOBAL PROPERTY _cuda_arch_auto.audit)
  list(REMOVE_DUPLICATES groups)
  foreach(group IN LISTS groups)
    get_property(list GLOBAL PROPERTY _cuda_arch_auto.audit.${group}.list)
    get_property(targets GLOBAL PROPERTY _cuda_arch_auto.audit.${group}.targets)
    _cuda_arch_auto_list_problems(problems "${list}" ${decision})
    if(NOT problems STREQUAL "")
      list(JOIN targets ", " targets)
      set(fix "To replace the project's own lists: -DCUDA_ARCH_AUTO_OVERRIDE=ON")
      _cuda_arch_auto_warn("targets with a list of their own: ${targets}\n${problems}\n${fix}")
    endif()
  endforeach()
endfunction()

function(_cuda_arch_auto_list_problems out list decision)
  set(problems "")
  if(list MATCHES "native" AND NOT ${decision}.machine.gpus)
    set(problems "\"native\" needs a GPU, and none was seen.")
  endif()
  if(list MATCHES "native|all|\\$<")
    set(list "")
  endif()
  list(FILTER list INCLUDE REGEX "^[0-9]+[af]?(-real|-virtual)?$")
  string(REGEX MATCHALL "[0-9]+[af]?" targets "${list}")
  list(REMOVE_DUPLICATES targets)
  foreach(target IN LISTS targets)
    if(NOT target IN_LIST ${decision}.toolkit.archs)
      _cuda_arch_auto_lacks(problem ${decision}.toolkit ${target} "sm_${target}")
      _cuda_arch_auto_add_line(problems "${problem}")
    endif()
  endforeach()
  if(list)
    _cuda_arch_auto_merge(list ${list})
    foreach(gpu IN LISTS ${decision}.request.seen)
      _cuda_arch_auto_misfit(misfit "${list}" ${gpu} ${decision}.toolkit ${decision}.request)
      _cuda_arch_auto_add_line(problems "${misfit.text}")
    endforeach()
  endif()
  set(${out} "${problems}" PARENT_SCOPE)
endfunction()
