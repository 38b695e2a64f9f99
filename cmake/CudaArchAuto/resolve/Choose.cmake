# Choosing among the toolkits.
_cuda_arch_auto_use(
  data/Table decide/VersionRange gather/toolkit/Layout gather/toolkit/Search gather/toolkit/Toolkit
  resolve/Candidate resolve/Hosts support/Record support/Text
)

# The record has:
#   architectures, required, toolkit.*, components, toolkit_why, warnings
#   compiler, root, host, host_why, runtime, probe.*   as _cuda_arch_auto_prove gives them
#   rejected                                           the others, as the items of a JSON array
#   refusal
function(_cuda_arch_auto_choose choice settings machine request)
  _cuda_arch_auto_pinned_toolkit(pinned ${settings})
  _cuda_arch_auto_clear(best.fields best.rejected warnings)
  set(refusal "${pinned.refusal}")
  if(refusal STREQUAL "")
    set(groups pinned)
    if(pinned.paths STREQUAL "")
      _cuda_arch_auto_search_groups(groups ${settings})
    endif()
    _cuda_arch_auto_best_toolkit(best "${groups}" ${settings} ${machine} ${request})
    if(NOT best.is_found)
      _cuda_arch_auto_use(resolve/Refusal)
      _cuda_arch_auto_last_resort(best refusal pinned ${settings} ${machine} ${request})
    endif()
  endif()

  set(rejected "${best.rejected}")
  set(fields "")
  if(refusal STREQUAL "")
    _cuda_arch_auto_copy(toolkit best.candidate.toolkit)
    _cuda_arch_auto_nested_fields(fields toolkit)
    foreach(field IN LISTS best.proof.fields)
      set(${field} "${best.proof.${field}}")
    endforeach()
    set(architectures "${best.candidate.plan.architectures}")
    set(required "${best.candidate.plan.required}")
    set(toolkit_why "${best.why}")
    _cuda_arch_auto_keys(components components)
    _cuda_arch_auto_components_of(components toolkit "${components}")
    list(
      APPEND fields
      architectures
      required
      components
      toolkit_why
      ${best.proof.fields}
    )
    foreach(part IN ITEMS pinned best best.candidate.plan probe)
      _cuda_arch_auto_add_line(warnings "${${part}.warnings}")
    endforeach()
  endif()
  _cuda_arch_auto_return(${choice} refusal warnings rejected ${fields})
endfunction()

# Starts the trial of the toolkit that comes first, before the GPUs are known. It is nearly always
# the one chosen.
function(_cuda_arch_auto_start_likely_trial settings)
  _cuda_arch_auto_pinned_toolkit(search ${settings})
  _cuda_arch_auto_search_groups(groups ${settings})
  list(REMOVE_ITEM groups installed)
  foreach(group IN LISTS groups)
    if(NOT search.paths)
      _cuda_arch_auto_search(search ${group} ${settings})
    endif()
  endforeach()
  if(search.paths AND NOT ${settings}.pins.clang AND NOT ${settings}.components)
    list(GET search.paths 0 path)
    _cuda_arch_auto_toolkit(toolkit "${path}" "${${settings}.pins.cxx}")
    _cuda_arch_auto_in_range(is_allowed "${toolkit.version}" ${settings}.pins.range)
    if(is_allowed AND toolkit.problem STREQUAL "")
      _cuda_arch_auto_route(setup toolkit ${settings}.pins)
      _cuda_arch_auto_first_host(first ${settings})
      _cuda_arch_auto_start_host(setup "${first.host}" toolkit ${settings})
    endif()
  endif()
endfunction()

# The one toolkit that the build tree or the pins allow. Like a search, the record has its `paths`
# (none if the choice is free) and `why`; also the `name` of what fixes it, `warnings` and
# `refusal`.
function(_cuda_arch_auto_pinned_toolkit record settings)
  set(pins ${settings}.pins)
  _cuda_arch_auto_clear(paths places name warnings refusal)
  set(names "${${pins}.names}")
  set(${pins}.path.tree "${${pins}.tree}")
  if(NOT ${pins}.tree STREQUAL "")
    list(PREPEND names tree)
  endif()
  if(${pins}.is_enabled AND NOT ${pins}.clang AND EXISTS "$ENV{CUDACXX}")
    set(${pins}.path.ignored "$ENV{CUDACXX}")
    list(APPEND names ignored)
  endif()

  foreach(pin IN LISTS names)
    set(place "${${pins}.path.${pin}}")
    _cuda_arch_auto_nvcc_in(found "${place}")
    set(toolkits "")
    foreach(path IN LISTS found)
      _cuda_arch_auto_toolkit(toolkit "${path}" "${${pins}.cxx}")
      list(APPEND toolkits "${toolkit.nvcc}")
    endforeach()
    set(other "CUDA ${toolkit.version} at ${place}")
    if(found STREQUAL "" AND pin STREQUAL "tree")
      set(refusal "this build tree's compiler is gone.\n  ${place}\nConfigure with --fresh.")
    elseif(found STREQUAL "")
      _cuda_arch_auto_why_no_nvcc(cause "${place}")
      set(refusal "${pin} does not name a toolkit.\n  ${place}\n${cause}")
    elseif(paths STREQUAL "")
      set(paths "${found}")
      set(name ${pin})
      set(first "${other}")
      list(GET toolkits 0 first_nvcc)
    elseif(first_nvcc IN_LIST toolkits)
      continue()
    elseif(pin STREQUAL "ignored")
      set(
        warnings
        "CUDACXX names ${other}, but this build tree keeps its own: use --fresh to change."
      )
    elseif(name STREQUAL "tree")
      set(refusal "this build tree uses ${first}, but ${pin} names ${other}.")
      string(APPEND refusal "\nThe toolkit of a build tree cannot change: configure with --fresh.")
    else()
      set(refusal "two pins name different toolkits.\n  ${name}: ${first}\n  ${pin}: ${other}")
      string(APPEND refusal "\nUnset one of them.")
    endif()
  endforeach()
  set(why "pinned by ${name}")
  if(name STREQUAL "tree")
    set(why "enabled before the include")
  endif()
  _cuda_arch_auto_return(${record} paths places why name warnings refusal)
endfunction()

# Goes through <groups>: those of Search.cmake, or the names of the caller's records of that form.
# Takes the first toolkit that works with SASS alone, else the first of the best rank. The record
# has whether one `is_found`, its `candidate.*`, `proof.*` and `why`, and `warnings`; and for all
# the others `rejected`, `listing`, `unserved`, `missing`, `host_output` and `host_version`.
function(
  _cuda_arch_auto_best_toolkit
  best
  groups
  settings
  machine
  request
)
  _cuda_arch_auto_clear(seen entries waiting chosen)
  foreach(group IN LISTS groups)
    if(group MATCHES "^(pinned|downloaded)$")
      _cuda_arch_auto_copy(search ${group})
    else()
      _cuda_arch_auto_search(search ${group} ${settings})
    endif()
    foreach(path IN LISTS search.paths)
      _cuda_arch_auto_toolkit(toolkit "${path}" "${${settings}.pins.cxx}")
      if(toolkit.nvcc IN_LIST seen)
        continue()
      endif()
      list(APPEND seen "${toolkit.nvcc}")
      list(LENGTH seen count)
      set(entry entry${count})
      list(APPEND entries ${entry})
      _cuda_arch_auto_assess(${entry} "${path}" ${settings} ${request})
      set(${entry}.group ${group})
      set(${entry}.why "${search.why}")
      set(${entry}.proof.host_output "")
      if(${entry}.problems STREQUAL "" AND ${entry}.plan.rank EQUAL 0)
        _cuda_arch_auto_take_if_proved(${entry})
      elseif(${entry}.problems STREQUAL "")
        list(APPEND waiting "${${entry}.plan.rank}${entry}")
      endif()
      if(chosen)
        break()
      endif()
    endforeach()
    if(chosen)
      break()
    endif()
  endforeach()
  list(SORT waiting COMPARE NATURAL)
  list(TRANSFORM waiting REPLACE "^[0-9](.*)" "\\1")
  foreach(entry IN LISTS waiting)
    if(NOT chosen)
      _cuda_arch_auto_take_if_proved(${entry})
    endif()
  endforeach()

  set(is_found "${chosen}")
  set(nested "")
  if(chosen)
    _cuda_arch_auto_copy(candidate ${chosen})
    _cuda_arch_auto_copy(proof ${chosen}.proof)
    _cuda_arch_auto_nested_fields(nested candidate proof)
    set(why "${${chosen}.why}")
    list(APPEND nested why)
  endif()
  _cuda_arch_auto_describe_others(others "${entries}" "${chosen}")
  foreach(field IN LISTS others.fields)
    set(${field} "${others.${field}}")
  endforeach()
  _cuda_arch_auto_return(${best} is_found ${others.fields} ${nested})
endfunction()

# A step of _cuda_arch_auto_best_toolkit, on whose variables it works.
macro(_cuda_arch_auto_take_if_proved entry)
  _cuda_arch_auto_prove(${entry}.proof ${entry} ${settings} ${machine} ${request})
  set(${entry}.problems "${${entry}.proof.problems}")
  if(${entry}.problems STREQUAL "")
    set(chosen ${entry})
  endif()
endmacro()

# Says why each of <entries> but the <chosen> one was passed over.
function(_cuda_arch_auto_describe_others record entries chosen)
  _cuda_arch_auto_clear(rejected listing warnings unserved missing host_output host_version)
  list(REMOVE_ITEM entries "${chosen}")
  foreach(entry IN LISTS entries)
    set(toolkit ${entry}.toolkit)
    set(reason "${${entry}.problems}")
    if(reason STREQUAL "")
      set(reason "${${entry}.plan.warnings}")
    endif()
    set(name "CUDA ${${toolkit}.version} at ${${toolkit}.root}")
    if(${toolkit}.version STREQUAL "")
      set(name "${${toolkit}.nvcc}")
    endif()
    string(REPLACE "\n" "\n  " indented "${name}:\n${reason}")
    _cuda_arch_auto_add_line(listing "${indented}")

    _cuda_arch_auto_json_object(item nvcc ${toolkit}.nvcc version ${toolkit}.version reason reason)
    string(APPEND rejected ",${item}")
    if(
      chosen
      AND NOT ${entry}.is_pinned_out
      AND ${entry}.group MATCHES "^(CUDA_HOME|CUDA_PATH|CONDA_PREFIX|VIRTUAL_ENV)$"
    )
      _cuda_arch_auto_shell_word(pin "-DCUDA_ARCH_AUTO_TOOLKIT=${${toolkit}.root}")
      _cuda_arch_auto_add_line(warnings "passed over the toolkit in ${${entry}.group}, ${indented}")
      _cuda_arch_auto_add_line(warnings "  To pin it all the same: ${pin}")
    endif()
    if(unserved STREQUAL "")
      set(unserved "${${entry}.plan.unserved}")
    endif()
    if(missing STREQUAL "")
      set(missing "${${entry}.missing}")
    endif()
    if(host_output STREQUAL "")
      set(host_output "${${entry}.proof.host_output}")
      set(host_version "${${toolkit}.version}")
    endif()
  endforeach()
  string(REGEX REPLACE "^,(.*)" "\\1" rejected "${rejected}")
  _cuda_arch_auto_return(
    ${record} rejected listing warnings unserved missing host_output host_version
  )
endfunction()
