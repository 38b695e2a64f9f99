# Fitting a list to the features that code requires.
_cuda_arch_auto_use(
  data/Archs data/Features data/Releases data/Table decide/ArchLists decide/GpuToArch decide/RunsOn
  support/Record support/Text
)

# The features named in <text>, sorted. <error_out> names one that does not exist.
function(_cuda_arch_auto_parse_features out error_out text)
  string(REPLACE "-" "_" text "${text}")
  _cuda_arch_auto_names(features "${text}")
  list(SORT features)
  _cuda_arch_auto_keys(known features)
  set(unknown "${features}")
  list(REMOVE_ITEM unknown ${known})
  set(error "")
  if(features STREQUAL "")
    set(error "REQUIRES names no feature.")
  elseif(NOT unknown STREQUAL "")
    list(GET unknown 0 feature)
    set(error "there is no feature \"${feature}\".")
    _cuda_arch_auto_nearest(nearest "${feature}" "${known}")
    if(nearest)
      string(APPEND error " Nearest: ${nearest}.")
    endif()
  endif()
  if(error)
    list(JOIN known ", " known)
    string(APPEND error "\nFeatures: ${known}")
  endif()
  set(${out} "${features}" PARENT_SCOPE)
  set(${error_out} "${error}" PARENT_SCOPE)
endfunction()

# Those of <archs> for which toolkit <version> compiles every one of <features>.
function(_cuda_arch_auto_capable_archs out archs version features)
  foreach(feature IN LISTS features)
    _cuda_arch_auto_row(row features ${feature})
    string(REPLACE ", " ";" alternatives "${row.archs}")
    set(capable "")
    foreach(alternative IN LISTS alternatives)
      string(REGEX MATCH "^(.*) from (.*)$" alternative "${alternative}")
      if(version VERSION_LESS CMAKE_MATCH_2)
        continue()
      endif()
      string(REPLACE " " ";" named "${CMAKE_MATCH_1}")
      string(REGEX MATCH "^([0-9]+)\\+$" lowest "${named}")
      set(lowest "${CMAKE_MATCH_1}")
      foreach(arch IN LISTS archs)
        string(REGEX MATCH "^[0-9]+" number "${arch}")
        if(arch IN_LIST named OR (lowest AND number GREATER_EQUAL lowest))
          list(APPEND capable ${arch})
        endif()
      endforeach()
    endforeach()
    _cuda_arch_auto_sorted(archs ${capable})
  endforeach()
  set(${out} "${archs}" PARENT_SCOPE)
endfunction()

# The known capabilities whose hardware has every one of <features>.
function(_cuda_arch_auto_gpus_with out features)
  _cuda_arch_auto_keys(archs archs)
  list(TRANSFORM archs REPLACE ".+" "\\0;\\0a")
  _cuda_arch_auto_capable_archs(capable "${archs}" 999 "${features}")
  string(REPLACE "a" "" gpus "${capable}")
  list(REMOVE_DUPLICATES gpus)
  set(${out} "${gpus}" PARENT_SCOPE)
endfunction()

# Why the hardware of <gpu>, here called <label>, cannot run code with <features>; empty if it can.
function(_cuda_arch_auto_gpu_lacks out gpu label features)
  set(${out} "" PARENT_SCOPE)
  foreach(feature IN LISTS features)
    _cuda_arch_auto_capable_archs(capable "${gpu};${gpu}a" 999 ${feature})
    if(NOT capable)
      _cuda_arch_auto_row(row features ${feature})
      string(REGEX REPLACE " from [0-9.]+" "" archs "${row.archs}")
      string(REGEX MATCHALL "[0-9]+" numbers "${archs}")
      _cuda_arch_auto_sorted(numbers ${numbers})
      _cuda_arch_auto_dotted(numbers "${numbers}")
      list(JOIN numbers ", " having)
      set(text "${label} lacks ${feature}, which only ${having} can run.")
      if(archs MATCHES "\\+")
        list(GET numbers 0 lowest)
        set(text "${label} lacks ${feature}, which needs ${lowest} or later.")
      endif()
      set(${out} "${text}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# The first release after <version> that builds <features> for one of <gpus>, as a sentence with a
# space before it; empty if there is none.
function(_cuda_arch_auto_first_release_with out features gpus version)
  set(${out} "" PARENT_SCOPE)
  _cuda_arch_auto_keys(releases releases)
  foreach(release IN LISTS releases)
    if(release VERSION_LESS_EQUAL version)
      continue()
    endif()
    _cuda_arch_auto_toolkit_from_tables(later ${release})
    _cuda_arch_auto_capable_archs(capable "${later.archs}" ${release} "${features}")
    foreach(gpu IN LISTS gpus)
      _cuda_arch_auto_runs_as(how "${capable}" ${gpu})
      if(how)
        set(${out} " The first release that can is CUDA ${release}." PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
endfunction()

# Why toolkit <version> cannot build <features> for <gpu>, here called <label>.
function(
  _cuda_arch_auto_feature_problem
  out
  gpu
  label
  features
  version
)
  _cuda_arch_auto_gpu_lacks(problem ${gpu} "${label}" "${features}")
  if(NOT problem)
    list(JOIN features ", " names)
    _cuda_arch_auto_first_release_with(release "${features}" ${gpu} ${version})
    set(problem "CUDA ${version} cannot build ${names} for ${label}.${release}")
  endif()
  set(${out} "${problem}" PARENT_SCOPE)
endfunction()

# Why <architectures> from toolkit <version> leaves nothing to build for <features>.
function(_cuda_arch_auto_list_problem out architectures features version)
  list(JOIN features ", " names)
  _cuda_arch_auto_gpus_with(having "${features}")
  set(covered "")
  foreach(gpu IN LISTS having)
    _cuda_arch_auto_runs_as(how "${architectures}" ${gpu})
    if(how)
      list(APPEND covered ${gpu})
    endif()
  endforeach()
  _cuda_arch_auto_first_release_with(release "${features}" "${covered}" ${version})
  _cuda_arch_auto_first_release_with(first "${features}" "${covered}" 0)
  if(first AND first STREQUAL release)
    set(problem "CUDA ${version} cannot build ${names} for \"${architectures}\".${release}")
  else()
    list(GET having 0 lowest)
    _cuda_arch_auto_dotted(lowest ${lowest})
    set(problem "\"${architectures}\" is for no GPU with ${names}. The lowest is ${lowest}.")
  endif()
  set(${out} "${problem}" PARENT_SCOPE)
endfunction()

# The best of the <capable> archs for <gpu>. The one that also serves most other GPUs wins: plain
# before `f` before `a`.
function(_cuda_arch_auto_capable_for_gpu out gpu capable)
  foreach(ending IN ITEMS "[0-9]" f a)
    set(choices "${capable}")
    list(FILTER choices INCLUDE REGEX "${ending}$")
    _cuda_arch_auto_best_sass(best ${gpu} "${choices}")
    if(best)
      break()
    endif()
  endforeach()
  set(${out} "${best}" PARENT_SCOPE)
endfunction()

# The GPUs among a toolkit's <archs> that an open list is meant for. A Tegra chip counts only if
# the list names it, though PTX would run there too.
function(_cuda_arch_auto_covered_gpus out architectures archs)
  _cuda_arch_auto_plain_archs(gpus "${archs}" 0 FALSE)
  string(REGEX MATCHALL "[0-9]+" named "${architectures}")
  set(${out} ${gpus} ${named} PARENT_SCOPE)
endfunction()

# Fits <architectures> to <features>. Entries that have them stay. The GPUs that are then left
# without SASS get an arch that has them, if they can run one: those <required>, and if the list
# <is_open> (a fallback or a keyword) also all that it covered. The record has the `architectures`,
# perhaps none, and the required GPUs that are `lacking`.
function(
  _cuda_arch_auto_fit
  record
  architectures
  features
  toolkit
  required
  is_open
)
  set(archs "${${toolkit}.archs}")
  _cuda_arch_auto_capable_archs(capable "${archs}" ${${toolkit}.version} "${features}")
  _cuda_arch_auto_split(old_sass old_ptx "${architectures}")
  set(kept "")
  foreach(entry IN LISTS architectures)
    string(REGEX MATCH "^[0-9]+[af]?" arch "${entry}")
    if(arch IN_LIST capable)
      list(APPEND kept ${entry})
    endif()
  endforeach()

  set(gpus "")
  if(is_open)
    _cuda_arch_auto_covered_gpus(gpus "${architectures}" "${archs}")
  endif()
  _cuda_arch_auto_sorted(gpus ${gpus} ${required})
  set(lacking "")
  foreach(gpu IN LISTS gpus)
    _cuda_arch_auto_runs_as(before "${architectures}" ${gpu})
    _cuda_arch_auto_runs_as(now "${kept}" ${gpu})
    if(now STREQUAL "sass" OR now STREQUAL before)
      continue()
    endif()
    _cuda_arch_auto_capable_for_gpu(arch ${gpu} "${capable}")
    _cuda_arch_auto_best_sass(replaced ${gpu} "${old_sass}")
    if(arch AND (before STREQUAL "ptx" OR replaced IN_LIST old_ptx))
      list(APPEND kept ${arch})
    elseif(arch)
      list(APPEND kept ${arch}-real)
    elseif(NOT now AND gpu IN_LIST required)
      list(APPEND lacking ${gpu})
    endif()
  endforeach()

  _cuda_arch_auto_split(sass ptx "${kept}")
  if(sass AND old_ptx AND NOT ptx)
    _cuda_arch_auto_with_ptx(kept "${kept}")
  endif()
  _cuda_arch_auto_merge(architectures ${kept})
  _cuda_arch_auto_return(${record} architectures lacking)
endfunction()

# The lowest of the toolkit's archs, from <minimum> on, that has <features>; empty if none has.
function(_cuda_arch_auto_lowest_capable out features toolkit minimum)
  set(archs "${${toolkit}.archs}")
  _cuda_arch_auto_capable_archs(capable "${archs}" ${${toolkit}.version} "${features}")
  _cuda_arch_auto_plain_archs(gpus "${archs}" ${minimum} FALSE)
  set(arch "")
  foreach(gpu IN LISTS gpus)
    _cuda_arch_auto_capable_for_gpu(arch ${gpu} "${capable}")
    if(arch)
      break()
    endif()
  endforeach()
  set(${out} "${arch}" PARENT_SCOPE)
endfunction()

# Whether toolkit <version> needs separable compilation for one of <features>.
function(_cuda_arch_auto_needs_separable out features version)
  set(${out} FALSE PARENT_SCOPE)
  foreach(feature IN LISTS features)
    _cuda_arch_auto_row(row features ${feature})
    if(row.separable_before STREQUAL "never" OR version VERSION_LESS row.separable_before)
      set(${out} TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# <architectures> for code that a device link takes in. PTX with a suffix becomes SASS: nvlink 12.9
# tries to compile it for every later arch of the link, and fails.
function(_cuda_arch_auto_linkable out architectures)
  list(TRANSFORM architectures REPLACE "([af])(-virtual)?$" "\\1-real")
  set(${out} "${architectures}" PARENT_SCOPE)
endfunction()

# The list for a device link that takes in code built for <architectures> and for <parts>. The link
# leaves out, with a mere warning, code whose arch it lacks, and a GPU loads one image only. So
# the SASS of the parts is added, and a plain arch gives way to its variant: 90 becomes 90a.
function(_cuda_arch_auto_promote out architectures parts)
  _cuda_arch_auto_split(old_sass ptx "${architectures}")
  _cuda_arch_auto_split(sass unused "${architectures};${parts}")
  set(variants "${sass}")
  list(FILTER variants INCLUDE REGEX "[af]$")
  _cuda_arch_auto_plain_archs(plain "${sass}" 0 TRUE)
  foreach(arch IN LISTS plain)
    _cuda_arch_auto_best_sass(variant ${arch} "${variants}")
    if(variant)
      list(REMOVE_ITEM sass ${arch})
    endif()
  endforeach()

  # 100 ran on 10.3 and 100a does not, so PTX takes over there.
  _cuda_arch_auto_keys(gpus archs)
  foreach(gpu IN LISTS gpus)
    _cuda_arch_auto_join(promoted "${sass}" "${ptx}")
    _cuda_arch_auto_runs_as(how "${promoted}" ${gpu})
    if(NOT how)
      _cuda_arch_auto_best_sass(lost ${gpu} "${old_sass}")
      list(APPEND ptx ${lost})
    endif()
  endforeach()
  _cuda_arch_auto_join(promoted "${sass}" "${ptx}")
  set(${out} "${promoted}" PARENT_SCOPE)
endfunction()
