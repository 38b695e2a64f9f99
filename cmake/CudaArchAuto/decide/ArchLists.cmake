# Capabilities, archs and lists. A capability is a number (86 for 8.6), an arch is a number with
# an optional suffix (90a), and a list is in CMake's spelling (86-real;90a).

# 86 as 8.6, and 120a as 12.0a. Takes a list too.
function(_cuda_arch_auto_dotted out archs)
  list(TRANSFORM archs REPLACE "([0-9][af]?)$" ".\\1")
  set(${out} "${archs}" PARENT_SCOPE)
endfunction()

# 90a, 90a-real and 90-virtual as 90.
function(_cuda_arch_auto_number out arch)
  string(REGEX MATCH "^[0-9]+" number "${arch}")
  set(${out} "${number}" PARENT_SCOPE)
endfunction()

# The other arguments in ascending order, each once, without the empty ones.
function(_cuda_arch_auto_sorted out)
  set(items ${ARGN} "")
  list(FILTER items INCLUDE REGEX ".")
  list(REMOVE_DUPLICATES items)
  list(SORT items COMPARE NATURAL)
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

# The capabilities that <entries> name, in ascending order: 90a-real;86;90 gives 86;90.
function(_cuda_arch_auto_numbers out entries)
  string(REGEX MATCHALL "[0-9]+" numbers "${entries}")
  _cuda_arch_auto_sorted(numbers ${numbers})
  set(${out} "${numbers}" PARENT_SCOPE)
endfunction()

# How many of the capabilities <devices> are <gpu>.
function(_cuda_arch_auto_count out gpu devices)
  list(FILTER devices INCLUDE REGEX "^${gpu}$")
  list(LENGTH devices count)
  set(${out} ${count} PARENT_SCOPE)
endfunction()

# The archs that <architectures> builds as SASS, and those that it builds as PTX.
function(_cuda_arch_auto_split sass_out ptx_out architectures)
  string(REGEX REPLACE "[0-9]+[af]?-virtual|-real" "" sass "${architectures}")
  string(REGEX REPLACE "[0-9]+[af]?-real|-virtual" "" ptx "${architectures}")
  _cuda_arch_auto_sorted(sass ${sass})
  _cuda_arch_auto_sorted(ptx ${ptx})
  set(${sass_out} "${sass}" PARENT_SCOPE)
  set(${ptx_out} "${ptx}" PARENT_SCOPE)
endfunction()

# The ascending list that builds <sass> and <ptx>.
function(_cuda_arch_auto_join out sass ptx)
  _cuda_arch_auto_sorted(archs ${sass} ${ptx})
  set(architectures "")
  foreach(arch IN LISTS archs)
    if(NOT arch IN_LIST ptx)
      list(APPEND architectures ${arch}-real)
    elseif(NOT arch IN_LIST sass)
      list(APPEND architectures ${arch}-virtual)
    else()
      list(APPEND architectures ${arch})
    endif()
  endforeach()
  set(${out} "${architectures}" PARENT_SCOPE)
endfunction()

# One ascending list with all the code of the entries.
function(_cuda_arch_auto_merge out)
  _cuda_arch_auto_split(sass ptx "${ARGN}")
  _cuda_arch_auto_join(architectures "${sass}" "${ptx}")
  set(${out} "${architectures}" PARENT_SCOPE)
endfunction()

# <architectures> with PTX for its highest arch, which lets later GPUs run the program.
function(_cuda_arch_auto_with_ptx out architectures)
  _cuda_arch_auto_merge(architectures ${architectures})
  string(REGEX REPLACE "-real$" "" architectures "${architectures}")
  set(${out} "${architectures}" PARENT_SCOPE)
endfunction()

# The `first` and `last` release that build <arch>, suffix included. `first` is empty for an
# arch that no known release has, and `last` for one that is still supported.
function(_cuda_arch_auto_releases_of record arch)
  string(REGEX MATCH "^([0-9]+)([af]?)" arch "${arch}")
  set(number ${CMAKE_MATCH_1})
  _cuda_arch_auto_row(suffix_row suffixes "${CMAKE_MATCH_2}")
  _cuda_arch_auto_row(arch_row archs ${number})
  set(first "${arch_row.first}")
  set(last "${arch_row.last}")
  if(number LESS suffix_row.lowest)
    _cuda_arch_auto_clear(first last)
  elseif(first AND first VERSION_LESS suffix_row.first)
    set(first "${suffix_row.first}")
  endif()
  _cuda_arch_auto_return(${record} first last)
endfunction()

# A stand-in for the toolkit of <version>, made from the tables, to give advice with.
function(_cuda_arch_auto_toolkit_from_tables toolkit version)
  _cuda_arch_auto_keys(numbers archs)
  list(REMOVE_ITEM numbers 21) # It has no compute_21, so CMake cannot ask for it.
  list(TRANSFORM numbers REPLACE "^(9.|...)$" "\\1;\\1a;\\1f")
  set(archs "")
  foreach(arch IN LISTS numbers)
    _cuda_arch_auto_releases_of(span ${arch})
    if(span.first AND NOT version VERSION_LESS span.first AND (NOT span.last OR version VERSION_LESS_EQUAL span.last))
      list(APPEND archs ${arch})
    endif()
  endforeach()
  _cuda_arch_auto_return(${toolkit} version archs)
endfunction()

# The plain archs whose SASS <list> builds beside that of their `f` variant, which nvcc refuses.
function(_cuda_arch_auto_clashing out list)
  _cuda_arch_auto_split(sass ptx "${list}")
  string(REGEX MATCHALL "[0-9]+f" families "${sass}")
  string(REPLACE f "" families "${families}")
  _cuda_arch_auto_common(clashing "${families}" "${sass}")
  set(${out} "${clashing}" PARENT_SCOPE)
endfunction()

# The code of <architectures> that <others> do not build.
function(_cuda_arch_auto_difference out architectures others)
  _cuda_arch_auto_split(sass ptx "${architectures}")
  _cuda_arch_auto_split(others_sass others_ptx "${others}")
  list(REMOVE_ITEM sass ${others_sass} "")
  list(REMOVE_ITEM ptx ${others_ptx} "")
  _cuda_arch_auto_join(rest "${sass}" "${ptx}")
  set(${out} "${rest}" PARENT_SCOPE)
endfunction()

# What nvcc <version> builds for when it is not told: its lowest arch, but 52 in CUDA 11 and 12.
function(_cuda_arch_auto_default_arch out version)
  set(${out} 20 PARENT_SCOPE)
  set(releases 9 11 13)
  set(archs 30 52 75)
  foreach(release arch IN ZIP_LISTS releases archs)
    if(version VERSION_GREATER_EQUAL release)
      set(${out} ${arch} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()
