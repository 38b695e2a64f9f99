# What one toolkit would build for a request, or why it cannot.
_cuda_arch_auto_use(
  data/Archs data/Releases data/Table decide/ArchLists decide/GpuToArch decide/RunsOn support/Record
  support/Text
)

# <toolkit> needs `version` and `archs`. The record has:
#   architectures   the list, or OFF
#   required        capabilities that were seen or asked for, as opposed to covered in passing
#   problems        a line for each reason why the toolkit cannot serve the request
#   unserved        the request's GPUs that have a problem
#   warnings
#   rank            0 if all runs as SASS, 1 if a GPU needs PTX, 2 if the local driver is too old
function(_cuda_arch_auto_plan plan toolkit request)
  _cuda_arch_auto_plan_gpus(for_gpus ${toolkit} ${request})
  _cuda_arch_auto_plan_entries(for_entries ${toolkit} ${request})
  _cuda_arch_auto_unpack(for_gpus)
  _cuda_arch_auto_add_line(problems "${for_entries.problems}")
  _cuda_arch_auto_merge(architectures ${for_gpus.architectures} ${for_entries.architectures})

  _cuda_arch_auto_split(sass ptx "${architectures}")
  foreach(arch IN LISTS sass)
    if("${arch}f" IN_LIST sass)
      _cuda_arch_auto_add_line(problems "nvcc cannot build both ${arch} and ${arch}f: drop one.")
    endif()
  endforeach()

  set(required "")
  if(NOT ${request}.is_fallback)
    _cuda_arch_auto_numbers(required "${${request}.gpus};${${request}.entries}")
  endif()

  if("off" IN_LIST ${request}.keywords)
    set(architectures OFF)
  elseif(NOT problems)
    foreach(gpu IN LISTS ${request}.seen)
      if(NOT gpu IN_LIST ${request}.local_gpus)
        _cuda_arch_auto_misfit(misfit "${architectures}" ${gpu} ${toolkit} ${request})
        _cuda_arch_auto_add_line(warnings "${misfit.text}")
        if(misfit.is_driver)
          set(rank 2)
        endif()
      endif()
    endforeach()
  endif()
  _cuda_arch_auto_return(${plan} architectures required problems unserved warnings rank)
endfunction()

# The part of a plan that serves the request's GPUs.
function(_cuda_arch_auto_plan_gpus part toolkit request)
  _cuda_arch_auto_clear(architectures problems unserved warnings)
  set(rank 0)
  set(archs "${${toolkit}.archs}")
  foreach(gpu IN LISTS ${request}.gpus)
    set(label "${${request}.label.${gpu}}")
    if(gpu LESS ${request}.minimum)
      # Only a fallback gets here, and a fallback is raised.
      _cuda_arch_auto_raise(entry ${gpu}-real "${archs}" ${${request}.minimum})
      _cuda_arch_auto_number(gpu ${entry})
    endif()
    _cuda_arch_auto_entry_for_gpu(entry ${gpu} "${archs}" ${${request}.minimum} "${${request}.variant}")
    set(problem "")
    if(NOT entry)
      _cuda_arch_auto_lacks(problem ${toolkit} ${gpu} "${label}")
    elseif(gpu IN_LIST ${request}.local_gpus)
      _cuda_arch_auto_misfit(misfit ${entry} ${gpu} ${toolkit} ${request})
      set(problem "${misfit.text}")
    endif()
    if(problem)
      _cuda_arch_auto_add_line(problems "${problem}")
      list(APPEND unserved ${gpu})
    elseif(entry MATCHES "-virtual$")
      set(rank 1)
      _cuda_arch_auto_lacks(cause ${toolkit} ${gpu} "${label}")
      _cuda_arch_auto_add_line(
        warnings "${cause} It will run ${entry}, PTX that the driver compiles."
      )
    endif()
    list(APPEND architectures ${entry})
  endforeach()
  _cuda_arch_auto_with_ptx(architectures "${architectures}")
  _cuda_arch_auto_return(${part} architectures problems unserved warnings rank)
endfunction()

# The part of a plan that serves the request's explicit entries and keywords.
function(_cuda_arch_auto_plan_entries part toolkit request)
  set(archs "${${toolkit}.archs}")
  set(minimum "${${request}.minimum}")
  set(problems "")
  set(architectures "${${request}.entries}")
  if(architectures)
    _cuda_arch_auto_raise(architectures "${architectures}" "${archs}" ${minimum})
  endif()
  string(REGEX MATCHALL "[0-9]+[af]?" asked "${architectures}")
  foreach(arch IN LISTS asked)
    if(NOT arch IN_LIST archs)
      _cuda_arch_auto_lacks(problem ${toolkit} ${arch} "sm_${arch}")
      _cuda_arch_auto_add_line(problems "${problem}")
    endif()
  endforeach()

  foreach(keyword IN LISTS ${request}.keywords)
    if(keyword STREQUAL "off")
      continue()
    elseif(keyword STREQUAL "portable")
      _cuda_arch_auto_portable(
        more "${archs}" ${minimum} "${${request}.variant}" "${${request}.on_arm}"
      )
    else()
      _cuda_arch_auto_all(more ${keyword} "${archs}" ${minimum})
    endif()
    if(NOT more)
      _cuda_arch_auto_lacks(problem ${toolkit} ${minimum} "the minimum, sm_${minimum}")
      _cuda_arch_auto_add_line(problems "${problem}")
    endif()
    list(APPEND architectures ${more})
  endforeach()
  _cuda_arch_auto_return(${part} architectures problems)
endfunction()

# Says that <toolkit> lacks <arch>, here called <label>, and which releases have it.
function(_cuda_arch_auto_lacks out toolkit arch label)
  set(version "${${toolkit}.version}")
  _cuda_arch_auto_releases_of(span ${arch})
  _cuda_arch_auto_dotted(dotted ${arch})
  string(REGEX MATCH "^([0-9]+)([af]?)" arch "${arch}")
  set(suffix "${CMAKE_MATCH_2}")
  _cuda_arch_auto_row(row archs ${CMAKE_MATCH_1})
  set(text "CUDA ${version} has no SASS for ${label}.")
  if(span.last AND version VERSION_GREATER span.last)
    set(
      text
      "CUDA ${version} no longer supports ${label}. The last release for ${dotted} is CUDA ${span.last}."
    )
  elseif(span.first AND version VERSION_LESS span.first)
    string(APPEND text " The first release for ${dotted} is CUDA ${span.first}.")
  elseif(span.first)
    string(APPEND text " The compiler does not offer it.")
  else()
    _cuda_arch_auto_dotted(offered "${${toolkit}.archs}")
    list(JOIN offered ", " offered)
    string(APPEND text " No known release has ${dotted}. This one has ${offered}.")
  endif()
  if(row.other_name AND "${row.other_name}${suffix}" IN_LIST ${toolkit}.archs)
    string(APPEND text " Here that chip is called ${row.other_name}${suffix}.")
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Whether one of <gpus> is a Jetson, whose driver and toolkit come with JetPack.
function(_cuda_arch_auto_is_jetson out gpus)
  _cuda_arch_auto_plain_archs(others "${gpus}" 0 FALSE)
  string(COMPARE NOTEQUAL "${others}" "${gpus}" has_tegra)
  set(${out} ${has_tegra} PARENT_SCOPE)
endfunction()

# Why <architectures> from <toolkit> would not run on the local <gpu>: a `text`,
# empty if it would, and whether the cause `is_driver`.
function(
  _cuda_arch_auto_misfit
  record
  architectures
  gpu
  toolkit
  request
)
  set(label "${${request}.label.${gpu}}")
  set(driver "${${request}.driver.${gpu}}")
  set(version "${${toolkit}.version}")
  _cuda_arch_auto_runs_as(how "${architectures}" ${gpu})
  _cuda_arch_auto_driver_loads(loadable "${driver}" ${version})
  _cuda_arch_auto_clear(text is_driver)
  if(NOT how)
    set(text "The list \"${architectures}\" has no code for ${label}:")
    string(APPEND text " there the program will stop with \"no kernel image is available\".")
  elseif(NOT how IN_LIST loadable)
    set(is_driver TRUE)
    set(needed ${version})
    set(
      text
      "${label} would run PTX, and its driver (CUDA ${driver}) cannot compile the PTX of CUDA ${version}."
    )
    if(NOT loadable)
      set(text "The driver of ${label} supports CUDA ${driver}, too old for CUDA ${version}.")
      if(how STREQUAL "sass" AND version VERSION_GREATER_EQUAL 11)
        string(REGEX REPLACE "\\..*" ".0" needed ${version})
      endif()
    endif()
    _cuda_arch_auto_row(release releases ${needed})
    _cuda_arch_auto_is_jetson(is_jetson ${gpu})
    if(is_jetson)
      string(APPEND text " That takes a JetPack with CUDA ${needed} or later.")
    elseif(release.driver)
      string(APPEND text " That takes driver ${release.driver} or later.")
    endif()
  endif()
  _cuda_arch_auto_return(${record} text is_driver)
endfunction()
