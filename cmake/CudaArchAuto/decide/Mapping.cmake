# Which of a toolkit's targets serve a GPU, or a keyword.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/RunsOn.cmake")

# The <targets> that have no suffix and are not below <minimum>, Tegra's only if <with_tegra>.
function(_cuda_arch_auto_plain_targets out targets minimum with_tegra)
  list(FILTER targets EXCLUDE REGEX "[af]$")
  set(plain "")
  foreach(target IN LISTS targets)
    set(row.tegra "")
    if(NOT with_tegra)
      _cuda_arch_auto_row(row targets ${target})
    endif()
    if(target GREATER_EQUAL minimum AND NOT row.tegra)
      list(APPEND plain ${target})
    endif()
  endforeach()
  set(${out} "${plain}" PARENT_SCOPE)
endfunction()

# The one entry that serves <gpu>: the best SASS (as its <variant>, if it has one that runs there),
# else the highest plain, non-Tegra PTX. Empty if no target from <minimum> on is old enough.
function(
  _cuda_arch_auto_entry_for_gpu
  out
  gpu
  targets
  minimum
  variant
)
  _cuda_arch_auto_plain_targets(plain "${targets}" ${minimum} TRUE)
  if(gpu IN_LIST plain)
    set(best ${gpu})
  else()
    _cuda_arch_auto_best_sass(best ${gpu} "${plain}")
  endif()
  set(entry "")
  if(best)
    set(runs FALSE)
    if(variant AND "${best}${variant}" IN_LIST targets)
      _cuda_arch_auto_sass_runs(runs ${best}${variant} ${gpu})
    endif()
    if(runs)
      string(APPEND best ${variant})
    endif()
    set(entry ${best}-real)
  else()
    _cuda_arch_auto_plain_targets(plain "${plain}" ${minimum} FALSE)
    foreach(target IN LISTS plain)
      if(target LESS_EQUAL gpu)
        set(entry ${target}-virtual)
      endif()
    endforeach()
  endif()
  set(${out} "${entry}" PARENT_SCOPE)
endfunction()

# The shortest list whose SASS runs on every GPU that <targets> names, and PTX of its last target.
function(
  _cuda_arch_auto_portable
  out
  targets
  minimum
  variant
  on_arm
)
  _cuda_arch_auto_plain_targets(gpus "${targets}" ${minimum} "${on_arm}")
  set(sass "")
  foreach(gpu IN LISTS gpus)
    _cuda_arch_auto_best_sass(covered ${gpu} "${sass}")
    if(covered)
      continue()
    elseif("${gpu}${variant}" IN_LIST targets)
      list(APPEND sass ${gpu}${variant})
    else()
      list(APPEND sass ${gpu})
    endif()
  endforeach()
  list(TRANSFORM sass APPEND -real)
  if(sass)
    _cuda_arch_auto_with_ptx(sass "${sass}")
  endif()
  set(${out} "${sass}" PARENT_SCOPE)
endfunction()

# What nvcc builds for `all` or `all-major`: SASS for every plain target, or for the earliest and
# each x.0, and PTX for the highest x.0.
function(_cuda_arch_auto_all out keyword targets minimum)
  _cuda_arch_auto_plain_targets(sass "${targets}" ${minimum} TRUE)
  _cuda_arch_auto_number(earliest "${sass}")
  set(majors "${sass}")
  list(FILTER majors INCLUDE REGEX "0$")
  _cuda_arch_auto_sorted(majors ${earliest} ${majors})
  string(REGEX MATCH "[0-9]+$" ptx "${majors}")
  if(keyword STREQUAL "all-major")
    set(sass "${majors}")
  endif()
  _cuda_arch_auto_join(architectures "${sass}" "${ptx}")
  set(${out} "${architectures}" PARENT_SCOPE)
endfunction()

# <entries> with each one below <minimum> raised to the lowest of <targets> that is not.
function(_cuda_arch_auto_raise out entries targets minimum)
  _cuda_arch_auto_plain_targets(plain "${targets}" ${minimum} FALSE)
  _cuda_arch_auto_number(lowest "${plain}")
  if(minimum IN_LIST targets OR NOT lowest)
    set(lowest ${minimum})
  endif()
  set(raised "")
  foreach(entry IN LISTS entries)
    _cuda_arch_auto_number(number ${entry})
    if(number LESS minimum)
      string(REGEX MATCH "-.*" kind "${entry}")
      set(entry ${lowest}${kind})
    endif()
    list(APPEND raised ${entry})
  endforeach()
  set(${out} "${raised}" PARENT_SCOPE)
endfunction()
