# What the project asks of a toolkit. In the settings that is `components`, and:
#   needs.range.*, needs.package   the releases that it accepts, and the call that says so
#   needs.standard                 the C++ standard that must hold, such as 20
_cuda_arch_auto_use(
  data/Releases data/Table decide/VersionRange gather/toolkit/Layout support/Record support/Text
)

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
      _cuda_arch_auto_sources_use_thrust(is_used)
      string(REGEX REPLACE ".+" "${text}" doubt "${is_used}")
    endif()
  endif()
  string(REGEX REPLACE ".+" needs fault "${problems}")

  set(missing "${${settings}.components}")
  _cuda_arch_auto_components_of(present ${toolkit} "${missing}")
  list(REMOVE_ITEM missing ${present} "")
  if(missing)
    list(JOIN missing ", " names)
    _cuda_arch_auto_add_line(problems "It lacks ${names} (CUDA_ARCH_AUTO_COMPONENTS).")
    if(NOT fault)
      set(fault components)
    endif()
  endif()
  _cuda_arch_auto_return(${record} problems fault missing doubt)
endfunction()

# Not empty if a CUDA file of the project includes Thrust or CUB. That file may never be built.
function(_cuda_arch_auto_sources_use_thrust out)
  file(GLOB_RECURSE files "${CMAKE_SOURCE_DIR}/*.cu" "${CMAKE_SOURCE_DIR}/*.cuh")
  set(line "")
  foreach(file IN LISTS files)
    if(line STREQUAL "" AND EXISTS "${file}")
      file(STRINGS "${file}" line REGEX "^ *# *include *[<\"](thrust|cub)/" LIMIT_COUNT 1)
    endif()
  endforeach()
  set(${out} "${line}" PARENT_SCOPE)
endfunction()

# Why this CMake cannot ask nvcc for the project's standard; empty if it can.
function(_cuda_arch_auto_cmake_lacks_standard out settings)
  set(standard "${${settings}.needs.standard}")
  _cuda_arch_auto_row(row standards "${standard}")
  set(${out} "" PARENT_SCOPE)
  if(CMAKE_CUDA${standard}_STANDARD_COMPILE_OPTION OR ${settings}.pins.clang)
    return() # The project may have told CMake the flag.
  elseif(row.cmake AND CMAKE_VERSION VERSION_LESS row.cmake)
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
