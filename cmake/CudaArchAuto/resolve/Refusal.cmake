# When no toolkit fits: downloading one if that is allowed, or saying why and what to do.
_cuda_arch_auto_use(
  decide/Advice gather/toolkit/Download gather/toolkit/Search resolve/Choose support/Record
  support/Text
)

# Gives <best> a downloaded toolkit, or <refusal_out> the whole message.
function(
  _cuda_arch_auto_last_resort
  best
  refusal_out
  pinned
  settings
  machine
  request
)
  set(download_error "")
  if(${settings}.download AND ${pinned}.paths STREQUAL "")
    _cuda_arch_auto_fitting_releases(releases ${request} ${settings}.pins.range)
    _cuda_arch_auto_download(download "${releases}" "${${settings}.components}")
    set(download_error "${download.error}")
    if(download_error STREQUAL "")
      _cuda_arch_auto_nvcc_in(downloaded.paths "${download.directory}")
      set(downloaded.why "downloaded")
      set(downloaded.fields paths why)
      _cuda_arch_auto_best_toolkit(second downloaded ${settings} ${machine} ${request})
      if(second.is_found)
        set(second.rejected "${${best}.rejected}")
        _cuda_arch_auto_pass_on(${best} second)
        return()
      endif()
      set(download_error "The download in ${download.directory} does not fit.\n${second.listing}")
    endif()
  endif()

  _cuda_arch_auto_refusal_heading(refusal ${best} ${pinned} ${settings} ${request})
  _cuda_arch_auto_add_line(refusal "${${best}.listing}")
  if(${pinned}.paths STREQUAL "")
    _cuda_arch_auto_places_searched(places ${settings})
    _cuda_arch_auto_add_line(refusal "${places}")
  endif()
  _cuda_arch_auto_add_line(refusal "${download_error}")
  _cuda_arch_auto_fixes(fixes ${best} ${pinned} ${settings} ${request})
  _cuda_arch_auto_add_line(refusal "${fixes}")
  set(${refusal_out} "${refusal}" PARENT_SCOPE)
endfunction()

function(
  _cuda_arch_auto_refusal_heading
  out
  best
  pinned
  settings
  request
)
  set(wanted "")
  foreach(gpu IN LISTS ${request}.gpus)
    _cuda_arch_auto_add_line(wanted "${${request}.label.${gpu}}")
  endforeach()
  foreach(item IN LISTS ${request}.entries ${request}.keywords)
    _cuda_arch_auto_add_line(wanted ${item})
  endforeach()
  string(REPLACE "\n" ", " wanted "${wanted}")
  if(${pinned}.name STREQUAL "tree")
    set(heading "the toolkit of this build tree cannot build for ${wanted}.")
  elseif(${pinned}.name)
    set(heading "the toolkit that ${${pinned}.name} pins cannot build for ${wanted}.")
  elseif(${best}.listing STREQUAL "")
    set(heading "no CUDA toolkit was found.")
  elseif(${settings}.pins.versions)
    set(heading "no installed CUDA ${${settings}.pins.versions} can build for ${wanted}.")
  else()
    set(heading "no installed toolkit can build for ${wanted}.")
  endif()
  set(${out} "${heading}" PARENT_SCOPE)
endfunction()

# Where the search went, and what was lacking in each place that the user named.
function(_cuda_arch_auto_places_searched out settings)
  _cuda_arch_auto_search_groups(groups ${settings})
  set(text "")
  foreach(group IN LISTS groups)
    if(group MATCHES "^(PATH|installed)$")
      continue()
    endif()
    _cuda_arch_auto_search(search ${group} ${settings})
    foreach(place IN LISTS search.places)
      _cuda_arch_auto_nvcc_in(found "${place}")
      if(NOT found)
        _cuda_arch_auto_why_no_nvcc(cause "${place}")
        _cuda_arch_auto_add_line(text "${place} (${search.why}): ${cause}")
      endif()
    endforeach()
  endforeach()
  if("installed" IN_LIST groups)
    _cuda_arch_auto_add_line(text "Looked in: CUDA_HOME, CUDA_PATH, the active conda or Python")
    string(APPEND text " environment, PATH, /usr/local/cuda*, /opt/cuda*, Debian's directories,")
    string(APPEND text " the HPC SDK, other conda environments and earlier downloads.")
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

function(
  _cuda_arch_auto_fixes
  out
  best
  pinned
  settings
  request
)
  if(NOT ${best}.host_output STREQUAL "")
    _cuda_arch_auto_advise_host(fixes ${${best}.host_version} "${${best}.host_output}")
    if(${settings}.pins.clang)
      set(fixes "Use a toolkit that this clang supports, or unset the CUDA compiler to use nvcc.")
    elseif(${settings}.pins.host AND NOT ${settings}.pins.is_enabled)
      _cuda_arch_auto_add_line(
        fixes "Without ${${settings}.pins.host_name}, other compilers are tried."
      )
    endif()
  elseif(${best}.missing)
    _cuda_arch_auto_advise_components(fixes "${${best}.missing}")
  elseif(${best}.listing MATCHES "The probe kernel failed")
    set(fixes "To build without the probe's check: -DCMAKE_CUDA_ARCHITECTURES=portable")
  else()
    _cuda_arch_auto_advise_toolkit(fixes ${request} ${settings}.pins.range "${${settings}.preset}")
    _cuda_arch_auto_advise_others(others ${request} ${best})
    _cuda_arch_auto_add_line(fixes "${others}")
    if(${pinned}.name AND NOT ${pinned}.name STREQUAL "tree")
      _cuda_arch_auto_add_line(fixes "Another toolkit is used only without ${${pinned}.name}.")
    endif()
  endif()

  if(CMAKE_GENERATOR MATCHES "^Visual Studio")
    _cuda_arch_auto_fitting_releases(releases ${request} ${settings}.pins.range)
    if(releases MATCHES "^[0-9.]+")
      _cuda_arch_auto_add_line(
        fixes "Visual Studio picks the toolkit: --fresh -T cuda=${CMAKE_MATCH_0}"
      )
    endif()
  elseif(${pinned}.name STREQUAL "tree")
    _cuda_arch_auto_add_line(fixes "To have the compilers chosen anew, configure with --fresh,")
    string(APPEND fixes " and include CudaArchAuto before CUDA is enabled.")
  endif()
  if(${settings}.is_hard_coded)
    _cuda_arch_auto_add_line(
      fixes "To replace the project's own list: -DCUDA_ARCH_AUTO_OVERRIDE=ON"
    )
  endif()
  set(${out} "${fixes}" PARENT_SCOPE)
endfunction()
