# Finding headers and libraries of another CUDA release, by whichever route they come.
_cuda_arch_auto_use(apply/end/Survey gather/toolkit/Layout gather/toolkit/Toolkit support)

# What reaches CUDA code stops the configure if it cannot work. The rest gets a warning, since a
# target may have that directory for other reasons.
function(_cuda_arch_auto_check_mix build decision)
  _cuda_arch_auto_check_package(${decision})
  set(links "")
  foreach(target IN LISTS ${build}.cuda)
    _cuda_arch_auto_property(more TARGET ${target} LINK_LIBRARIES)
    list(APPEND links "${more}")
  endforeach()
  _cuda_arch_auto_reach(near "${links}" LINK)
  set(own "INCLUDE_DIRECTORIES;LINK_DIRECTORIES;COMPILE_OPTIONS;LINK_OPTIONS")
  list(TRANSFORM own PREPEND INTERFACE_ OUTPUT_VARIABLE passed_on)
  list(APPEND own COMPILE_FLAGS LINK_FLAGS)
  _cuda_arch_auto_check_items("${${build}.cuda}" "${own}" TRUE ${decision})
  _cuda_arch_auto_check_items("${near}" "${passed_on}" TRUE ${decision})
  set(others "${${build}.targets}")
  list(REMOVE_ITEM others ${${build}.cuda} "")
  _cuda_arch_auto_check_items("${others}" "${own}" FALSE ${decision})
  _cuda_arch_auto_check_items("${${build}.linked}" "${passed_on}" FALSE ${decision})
  foreach(directory IN LISTS ${build}.directories)
    foreach(kind IN ITEMS CUDA CXX EXE_LINKER SHARED_LINKER)
      get_directory_property(flags DIRECTORY "${directory}" DEFINITION CMAKE_${kind}_FLAGS)
      _cuda_arch_auto_check_paths("${flags}" "CMAKE_${kind}_FLAGS has" FALSE ${decision})
    endforeach()
  endforeach()
endfunction()

# Checks the files that the linked <items> stand for, and the <properties> of the targets among them.
function(_cuda_arch_auto_check_items items properties is_strict decision)
  foreach(item IN LISTS items)
    _cuda_arch_auto_linked_file(text "${item}")
    set(who "a target links")
    if(TARGET "${item}")
      set(who "the target ${item} has")
      foreach(property IN LISTS properties)
        get_target_property(more "${item}" ${property})
        string(APPEND text ";${more}")
      endforeach()
    elseif(item MATCHES "^-L")
      set(text "${item}")
    endif()
    if(text MATCHES "/")
      _cuda_arch_auto_check_paths("${text}" "${who}" ${is_strict} ${decision})
    endif()
  endforeach()
endfunction()

# Checks each path in <text>, which may be a list, flags or generator expressions, once.
function(_cuda_arch_auto_check_paths text who is_strict decision)
  string(REGEX REPLACE "(^|[ ;:])(-I|-L|-isystem[ =]?)|\\$<[A-Z_]*:?|>:?|\"| -" ";" paths "${text}")
  list(FILTER paths INCLUDE REGEX "^(/|[A-Za-z]:/)")
  # The compilers search these anyway, and CMake leaves them off the command lines.
  list(REMOVE_ITEM paths ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} "")
  set(own "${${decision}.toolkit.version}")
  foreach(path IN LISTS paths)
    _cuda_arch_auto_is_first(is_new "checked.${path}")
    if(NOT is_new)
      continue()
    endif()
    _cuda_arch_auto_release_at(found "${path}")
    string(FIND "${own}." "${found.version}." at)
    if(found.version AND NOT at EQUAL 0)
      string(REGEX MATCH "^[0-9]+\\." major "${own}")
      set(is_fatal ${is_strict})
      if(found.kind STREQUAL "libraries" AND found.version MATCHES "^${major}")
        set(is_fatal FALSE) # The libraries of one major release can stand in for each other.
      endif()
      _cuda_arch_auto_report_mix(
        "${who} ${path}, with the ${found.kind} of CUDA ${found.version}"
        "Take that out, or pin its toolkit with CUDA_ARCH_AUTO_TOOLKIT and --fresh."
        ${is_fatal} ${decision}
      )
    endif()
  endforeach()
endfunction()

# The `version` of CUDA whose headers or libraries (the `kind`) are at <path>; empty if none are.
function(_cuda_arch_auto_release_at record path)
  string(STRIP "${path}" path)
  _cuda_arch_auto_header_version(version "${path}/cuda_runtime_api.h")
  set(kind headers)
  if(path MATCHES "/lib(cu(dart|blas|fft|rand|solver|sparse[._]|pti)|npp|nv(rtc|Jit|jpeg[._]))[^/]*$")
    get_filename_component(path "${path}" REALPATH)
    get_filename_component(path "${path}" DIRECTORY)
  endif()
  if(NOT version AND EXISTS "${path}/libcudart.so")
    set(kind libraries)
    get_filename_component(runtime "${path}/libcudart.so" REALPATH)
    string(REGEX MATCH "\\.so\\.(11\\.0$|[0-9]+(\\.[0-9]+)?)" ignored "${runtime}")
    string(REGEX REPLACE "^11\\.0$" 11 version "${CMAKE_MATCH_1}") # Every 11.x has that name.
  endif()
  _cuda_arch_auto_return(${record} version kind)
endfunction()

# Stops if find_package(CUDAToolkit) has come to another toolkit than the compiler's.
function(_cuda_arch_auto_check_package decision)
  if(NOT CUDA_CUDART)
    return()
  endif()
  _cuda_arch_auto_library(shared ${decision}.toolkit cudart)
  _cuda_arch_auto_library(static ${decision}.toolkit cudart_static)
  get_filename_component(shared "${shared}" REALPATH)
  get_filename_component(static "${static}" REALPATH)
  foreach(name IN ITEMS CUDA_CUDART CUDA_cudart_LIBRARY CUDA_cudart_static_LIBRARY)
    get_filename_component(library "${${name}}" REALPATH)
    if(${name} AND NOT library STREQUAL shared AND NOT library STREQUAL static)
      _cuda_arch_auto_report_mix(
        "find_package(CUDAToolkit) has ${name} = ${${name}}"
        "Include CudaArchAuto ahead of that call, and configure with --fresh."
        TRUE ${decision}
      )
    endif()
  endforeach()
  # For C++ files, the compiler looks here before the imported targets' system directories.
  file(TO_CMAKE_PATH "$ENV{CPATH}" directories)
  _cuda_arch_auto_first_file(header "${directories}" cuda_runtime_api.h)
  get_filename_component(directory "${header}" DIRECTORY)
  set(CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES "") # CMake has counted CPATH among these.
  _cuda_arch_auto_check_paths("${directory}" "CPATH has" TRUE ${decision})
endfunction()

function(_cuda_arch_auto_report_mix other fix is_fatal decision)
  set(own "CUDA ${${decision}.toolkit.version} at ${${decision}.toolkit.root}")
  set(text "two toolkits are mixed.\n  The compiler is from ${own},\n  but ${other}.\n${fix}")
  if(is_fatal)
    _cuda_arch_auto_fail("${text}")
  endif()
  _cuda_arch_auto_warn("${text}")
  _cuda_arch_auto_note(has_problems TRUE)
endfunction()
