# Which of a toolkit's archs serve a GPU, or a keyword.
_cuda_arch_auto_use(data/Archs data/Table decide/ArchLists decide/RunsOn)

# The <archs> that have no suffix and are not below <minimum>, Tegra's only if <with_tegra>.
function(_cuda_arch_auto_plain_archs out archs minimum with_tegra)
  list(FILTER archs EXCLUDE REGEX "[af]$")
  set(plain "")
  foreach(arch IN LISTS archs)
    set(row.tegra "")
    if(NOT with_tegra)
      _cuda_arch_auto_row(row archs ${arch})
    endif()
    if(arch GREATER_EQUAL minimum AND NOT row.tegra)
      list(APPEND plain ${arch})
    endif()
  endforeach()
  set(${out} "${plain}" PARENT_SCOPE)
endfunction()

# The one entry that serves <gpu>: the best SASS (as its <variant>, if it has one that runs there),
# else the highest plain, non-Tegra PTX. Empty if no arch from <minimum> on is old enough.
function(
  _cuda_arch_auto_entry_for_gpu
  out
  gpu
  archs
  minimum
  variant
)
  _cuda_arch_auto_plain_archs(plain "${archs}" ${minimum} TRUE)
  set(best ${gpu})
  if(NOT gpu IN_LIST plain)
    _cuda_arch_auto_best_sass(best ${gpu} "${plain}")
  endif()
  if(variant AND "${best}${variant}" IN_LIST archs)
    _cuda_arch_auto_best_sass(best ${gpu} "${best};${best}${variant}")
  endif()
  set(entry "")
  if(best)
    set(entry ${best}-real)
  else()
    _cuda_arch_auto_plain_archs(plain "${plain}" ${minimum} FALSE)
    foreach(arch IN LISTS plain)
      if(arch LESS_EQUAL gpu)
        set(entry ${arch}-virtual)
      endif()
    endforeach()
  endif()
  set(${out} "${entry}" PARENT_SCOPE)
endfunction()

# The shortest list whose SASS runs on every GPU that <archs> names, and PTX of its last arch.
function(
  _cuda_arch_auto_portable
  out
  archs
  minimum
  variant
  on_arm
)
  _cuda_arch_auto_plain_archs(gpus "${archs}" ${minimum} "${on_arm}")
  set(sass "")
  foreach(gpu IN LISTS gpus)
    _cuda_arch_auto_best_sass(covered ${gpu} "${sass}")
    if(NOT covered AND "${gpu}${variant}" IN_LIST archs)
      list(APPEND sass ${gpu}${variant})
    elseif(NOT covered)
      list(APPEND sass ${gpu})
    endif()
  endforeach()
  list(TRANSFORM sass APPEND -real)
  _cuda_arch_auto_with_ptx(sass "${sass}")
  set(${out} "${sass}" PARENT_SCOPE)
endfunction()

# What nvcc builds for `all` or `all-major`: SASS for every plain arch, or for the earliest and
# each x.0, and PTX for the highest x.0.
function(_cuda_arch_auto_all out keyword archs minimum)
  _cuda_arch_auto_plain_archs(sass "${archs}" ${minimum} TRUE)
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

# <entries> with each one below <minimum> raised to the lowest of <archs> that is not.
function(_cuda_arch_auto_raise out entries archs minimum)
  _cuda_arch_auto_plain_archs(plain "${archs}" ${minimum} FALSE)
  _cuda_arch_auto_number(lowest "${plain}")
  if(minimum IN_LIST archs OR NOT lowest)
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
