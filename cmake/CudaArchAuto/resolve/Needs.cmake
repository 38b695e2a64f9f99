# What the project asks of a toolkit. In the settings that is `components`, and:
#   needs.range.*, needs.package   the releases that it accepts, and the call that says so
#   needs.standard                 the C++ standard that must hold, such as 20
_cuda_arch_auto_use(decide/VersionRange gather/toolkit/Layout)

# The sentences that say which needs <toolkit> does not meet; empty if it meets them all.
function(_cuda_arch_auto_unmet_needs out toolkit settings)
  _cuda_arch_auto_cmake_lacks_standard(text ${settings})
  _cuda_arch_auto_needs(needs ${toolkit} ${settings})
  _cuda_arch_auto_add_line(text "${needs.problems}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# How <toolkit> falls short: the `fault` and `problems` as in Candidate.cmake, the components that
# are `missing`, and a `doubt` that makes any other toolkit the better choice.
function(_cuda_arch_auto_needs record toolkit settings)
  _cuda_arch_auto_clear(problems doubt)
  set(version "${${toolkit}.version}")
  set(standard "${${settings}.needs.standard}")
  _cuda_arch_auto_row(row standards "${standard}")
  _cuda_arch_auto_in_range(is_accepted "${version}" ${settings}.needs.range)
  if(NOT is_accepted)
    set(problems "CUDA ${version} is not what ${${settings}.needs.package} asks for.")
  elseif(row.cuda AND version VERSION_LESS row.cuda AND NOT ${settings}.pins.clang)
    set(problems "The project needs C++${standard}, which came with CUDA ${row.cuda}.")
  elseif(row.no_thrust AND version VERSION_GREATER_EQUAL row.no_thrust)
    set(text "The Thrust and CUB of CUDA ${version} refuse C++${standard}, the project's standard.")
    if(${settings}.components MATCHES "(^|;)(thrust|cub)(;|$)")
      set(problems "${text}")
    elseif(NOT ${settings}.pins.tree)
      # Only a doubt, since the file that includes them may never be built.
      file(GLOB_RECURSE files "${CMAKE_SOURCE_DIR}/*.cu" "${CMAKE_SOURCE_DIR}/*.cuh")
      foreach(file IN LISTS files)
        if(doubt STREQUAL "" AND EXISTS "${file}")
          file(STRINGS "${file}" line REGEX "^ *# *include *[<\"](thrust|cub)/" LIMIT_COUNT 1)
          string(REGEX REPLACE ".+" "${text}" doubt "${line}")
        endif()
      endforeach()
    endif()
  endif()
  string(REGEX REPLACE ".+" needs fault "${problems}")
  _cuda_arch_auto_components_of(present ${toolkit} "${${settings}.components}")
  _cuda_arch_auto_without(missing "${${settings}.components}" "${present}")
  if(missing)
    list(JOIN missing ", " names)
    _cuda_arch_auto_add_line(problems "It lacks ${names} (CUDA_ARCH_AUTO_COMPONENTS).")
    _cuda_arch_auto_default(fault components)
  endif()
  _cuda_arch_auto_return(${record} problems fault missing doubt)
endfunction()

# Why this CMake cannot ask nvcc for the project's standard; empty if it can.
function(_cuda_arch_auto_cmake_lacks_standard out settings)
  set(standard "${${settings}.needs.standard}")
  _cuda_arch_auto_row(row standards "${standard}")
  set(${out} "" PARENT_SCOPE)
  set(flag "${CMAKE_CUDA${standard}_STANDARD_COMPILE_OPTION}") # The project may have told CMake.
  if(row.cmake AND CMAKE_VERSION VERSION_LESS row.cmake AND NOT flag AND NOT ${settings}.pins.clang)
    set(text "CMake ${CMAKE_VERSION} cannot ask nvcc for C++${standard}, which the project needs.")
    set(${out} "${text}\nUse CMake ${row.cmake} or later (pip install cmake)." PARENT_SCOPE)
  endif()
endfunction()

# The range of releases that can meet the needs.
function(_cuda_arch_auto_needed_range range settings)
  _cuda_arch_auto_row(row standards "${${settings}.needs.standard}")
  set(needed.low "${row.cuda}")
  set(needed.high "")
  if("${${settings}.components}" MATCHES "(^|;)(thrust|cub)(;|$)")
    set(needed.high "${row.no_thrust}")
  endif()
  _cuda_arch_auto_narrow(needed ${settings}.needs.range)
  _cuda_arch_auto_pass_on(${range} needed)
endfunction()
