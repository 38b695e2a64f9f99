# Every toolkit and host compiler on the machine. A configure stops looking at the first that fits.
_cuda_arch_auto_use(
  decide/Request decide/RunsOn decide/ToolkitFit gather/toolkit/HostCompilers resolve/Walk
  support/Json support/Process support/Record support/Text
)

include_guard(GLOBAL)

# The items of the JSON arrays `toolkits` and `host_compilers`, and in `unusable` a message for each
# toolkit that cannot be used at all.
function(_cuda_arch_auto_survey record settings machine)
  _cuda_arch_auto_clear(toolkits bin_dirs unusable)
  _cuda_arch_auto_walk(walk ${settings})
  foreach(id IN LISTS walk.toolkits)
    _cuda_arch_auto_copy(toolkit walk.${id})
    list(APPEND bin_dirs "${toolkit.root}/bin")
    _cuda_arch_auto_toolkit_json(item toolkit ${machine})
    string(APPEND toolkits ",${item}")
    if(NOT toolkit.problem STREQUAL "")
      _cuda_arch_auto_add_line(unusable "${toolkit.nvcc} cannot be used. ${toolkit.problem}")
      _cuda_arch_auto_add_line(unusable "  Reinstall or remove that toolkit.")
    endif()
  endforeach()
  _cuda_arch_auto_host_compiler_items(host_compilers ${settings} "${bin_dirs}")
  _cuda_arch_auto_return(${record} toolkits host_compilers unusable)
endfunction()

function(_cuda_arch_auto_toolkit_json out toolkit machine)
  set(found "${${toolkit}.why}")
  if(${toolkit}.group STREQUAL "installed")
    set(found "in a usual place")
  endif()
  set(items "")
  foreach(gpu IN LISTS ${machine}.gpus)
    _cuda_arch_auto_serves(serves ${toolkit} ${gpu} ${machine})
    _cuda_arch_auto_json(item how serves.how why serves.why)
    string(APPEND items ",${item}")
  endforeach()
  # gersemi: off
  _cuda_arch_auto_json(json
    version ${toolkit}.version  root ${toolkit}.root  nvcc ${toolkit}.nvcc
    problem ${toolkit}.problem  found found  LIST targets ${toolkit}.archs  ITEMS serves items)
  # gersemi: on
  set(${out} "${json}" PARENT_SCOPE)
endfunction()

# `how` <toolkit> would serve a <machine> that had only <gpu>: sass, ptx or no, and if not sass,
# `why`.
function(_cuda_arch_auto_serves record toolkit gpu machine)
  set(how no)
  set(why "${${toolkit}.problem}")
  if(why STREQUAL "")
    _cuda_arch_auto_copy(alone ${machine})
    set(alone.gpus ${gpu})
    set(plain.asked auto)
    _cuda_arch_auto_request(request plain alone)
    _cuda_arch_auto_plan(plan ${toolkit} request)
    set(why "${plan.problems}")
    if(why STREQUAL "")
      _cuda_arch_auto_runs_as(how "${plan.architectures}" ${gpu})
      set(why "${plan.warnings}")
    endif()
  endif()
  _cuda_arch_auto_return(${record} how why)
endfunction()

# Such as "GCC 12.2.0". For other compilers, the first line that they print about themselves.
function(_cuda_arch_auto_compiler_version out compiler)
  _cuda_arch_auto_execute(ran COMMAND "${compiler}" --version TIMEOUT 60)
  set(text "${ran.output}${ran.errors}")
  string(REGEX MATCH "[^\r\n]+" version "${text}")
  if(version MATCHES "clang version ([0-9.]+)")
    set(version "Clang ${CMAKE_MATCH_1}")
  elseif(text MATCHES "^[^\n]*\\) ([0-9.]+).*Free Software Foundation")
    set(version "GCC ${CMAKE_MATCH_1}")
  endif()
  set(${out} "${version}" PARENT_SCOPE)
endfunction()

function(_cuda_arch_auto_host_compiler_items out settings bin_dirs)
  _cuda_arch_auto_installed_compilers(installed "${bin_dirs}")
  _cuda_arch_auto_clear(seen items)
  foreach(path IN LISTS ${settings}.pins.host ${settings}.pins.cxx installed)
    get_filename_component(file "${path}" REALPATH)
    if(NOT file IN_LIST seen)
      list(APPEND seen "${file}")
      _cuda_arch_auto_compiler_version(version "${path}")
      _cuda_arch_auto_json(item path path version version)
      string(APPEND items ",${item}")
    endif()
  endforeach()
  set(${out} "${items}" PARENT_SCOPE)
endfunction()
