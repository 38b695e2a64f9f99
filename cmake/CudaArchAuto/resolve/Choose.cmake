# Choosing among the toolkits.
_cuda_arch_auto_use(
  data/Table decide/ToolkitFit decide/VersionRange gather/toolkit/Layout gather/toolkit/Search
  resolve/Candidate resolve/Needs resolve/Walk support/Json support/Messages support/Record
  support/Text
)

# The record has:
#   architectures, required, toolkit.*, components, toolkit_why, warnings
#   compiler, root, shadow, host, host_why, runtime, probe.*   as _cuda_arch_auto_prove gives them
#   rejected                                                   the others, as items of a JSON array
#   refusal, refusal_kind
function(_cuda_arch_auto_choose choice job)
  _cuda_arch_auto_pinned_toolkit(pinned ${job}.settings)
  _cuda_arch_auto_clear(best.rejected best.download_error warnings fields)
  set(refusal "${pinned.refusal}")
  set(refusal_kind pin)
  if(refusal STREQUAL "")
    set(groups pinned)
    if(pinned.paths STREQUAL "")
      _cuda_arch_auto_search_groups(groups ${job}.settings)
    endif()
    _cuda_arch_auto_best_toolkit(best "${groups}" ${job})
    if(best.fault AND NOT pinned.paths AND ${job}.settings.download)
      _cuda_arch_auto_try_download(best ${job})
    endif()
    set(refusal_kind "${best.fault}")
    if(best.fault)
      _cuda_arch_auto_use(resolve/Refusal)
      _cuda_arch_auto_refusal(refusal best "${pinned.name}" ${job})
    endif()
  endif()

  set(rejected "${best.rejected}")
  if(refusal STREQUAL "")
    _cuda_arch_auto_copy(toolkit best.candidate.toolkit)
    _cuda_arch_auto_unpack(best.proof)
    set(architectures "${best.candidate.plan.architectures}")
    set(required "${best.candidate.plan.required}")
    set(toolkit_why "${toolkit.why}")
    _cuda_arch_auto_keys(components components)
    _cuda_arch_auto_components_of(components toolkit "${components}")
    _cuda_arch_auto_nested_fields(fields toolkit)
    list(
      APPEND fields
      architectures
      required
      components
      toolkit_why
      ${best.proof.fields}
    )
    if("CUDA_HOME" IN_LIST groups)
      _cuda_arch_auto_empty_places(warnings "CUDA_HOME;CUDA_PATH" ${job}.settings)
      string(REGEX REPLACE "[^\n]+" "passed over \\0" warnings "${warnings}")
    endif()
    foreach(
      part
      IN
      ITEMS ${job}.settings.pins pinned best best.candidate.plan probe
    )
      _cuda_arch_auto_add_line(warnings "${${part}.warnings}")
    endforeach()
  endif()
  _cuda_arch_auto_return(${choice} refusal refusal_kind warnings rejected ${fields})
endfunction()

# Replaces the outcome <best> with that for a downloaded toolkit, or gives it a `download_error`.
function(_cuda_arch_auto_try_download best job)
  _cuda_arch_auto_use(decide/Advice gather/toolkit/Download)
  if(${best}.fault STREQUAL "launcher" OR (${job}.settings.is_cross AND ${job}.settings.on_arm))
    return()
  endif()
  _cuda_arch_auto_needed_range(range ${job}.settings)
  _cuda_arch_auto_narrow(range ${job}.settings.pins.range)
  _cuda_arch_auto_fitting_releases(releases ${job}.request range)
  _cuda_arch_auto_is_jetson(is_jetson "${${job}.request.seen}")
  if(NOT ${job}.settings.on_arm)
    set(is_jetson FALSE)
  endif()
  _cuda_arch_auto_download(download "${releases}" "${${job}.settings.components}" ${is_jetson})
  if(download.error STREQUAL "")
    set(${job}.settings.search_path "${download.directory}")
    _cuda_arch_auto_best_toolkit(second CUDA_ARCH_AUTO_SEARCH_PATH ${job})
    if(NOT second.fault)
      set(second.candidate.toolkit.why downloaded)
      set(second.rejected "${${best}.rejected}")
      _cuda_arch_auto_pass_on(${best} second)
      return()
    endif()
    set(download.error "The download in ${download.directory} does not fit.\n${second.listing}")
  endif()
  set(${best}.download_error "${download.error}" PARENT_SCOPE)
endfunction()

# Takes the first toolkit in <groups> that works with SASS alone, else the first of the best rank.
# The record has its `candidate.*` and `proof.*`, and the fields of _cuda_arch_auto_describe_others.
function(_cuda_arch_auto_best_toolkit best groups job)
  _cuda_arch_auto_clear(seen waiting chosen is_done nested)
  # A group is searched only if those before it failed. The last round proves what has waited.
  foreach(group IN LISTS groups ITEMS waiting)
    if(is_done)
      break()
    elseif(group STREQUAL "waiting")
      list(SORT waiting)
      list(TRANSFORM waiting REPLACE "^[0-9]+ (.*)" "\\1" OUTPUT_VARIABLE ids)
    else()
      _cuda_arch_auto_walk(walk ${job}.settings ${group})
      set(ids "${walk.toolkits}")
      list(REMOVE_ITEM ids ${seen} "")
    endif()
    foreach(id IN LISTS ids)
      if(NOT id IN_LIST seen)
        list(APPEND seen ${id})
        _cuda_arch_auto_assess(${id} walk.${id} ${job})
        if(${id}.fault)
          continue()
        elseif(${id}.plan.rank GREATER 0)
          list(LENGTH seen place)
          math(EXPR order "${${id}.plan.rank} * 10000 + ${place}")
          list(APPEND waiting "${order} ${id}")
          continue()
        endif()
      endif()
      _cuda_arch_auto_prove(proof ${id} ${job})
      foreach(field IN ITEMS fault problems output)
        set(${id}.${field} "${proof.${field}}")
      endforeach()
      if(NOT proof.fault)
        set(chosen ${id})
        _cuda_arch_auto_copy(candidate ${id})
        _cuda_arch_auto_nested_fields(nested candidate proof)
      endif()
      if(chosen OR proof.fault STREQUAL "launcher")
        set(is_done TRUE)
        break()
      endif()
    endforeach()
  endforeach()
  _cuda_arch_auto_describe_others(others "${seen}" "${chosen}")
  _cuda_arch_auto_unpack(others)
  _cuda_arch_auto_return(${best} ${others.fields} ${nested})
endfunction()

# Why each of the <candidates> but the <chosen> one was passed over: as `rejected` in JSON, as a
# `listing` and as `warnings`. If none was chosen, the record has the `fault`, `version`, `output`,
# `missing` and `unserved` of the one that came closest to working.
function(_cuda_arch_auto_describe_others record candidates chosen)
  _cuda_arch_auto_clear(rejected listing warnings fault closest)
  set(
    faults
    launcher
    host
    components
    probe
    nvvm
    cross
    needs
    archs
    broken
    pin
    no_toolkit
  )
  list(REMOVE_ITEM candidates "${chosen}")
  foreach(id IN LISTS candidates)
    set(toolkit ${id}.toolkit)
    set(reason "${${id}.problems}")
    if(reason STREQUAL "")
      set(reason "${${id}.plan.warnings}")
    endif()
    set(name "CUDA ${${toolkit}.version} at ${${toolkit}.root}")
    if(${toolkit}.version STREQUAL "")
      set(name "${${toolkit}.nvcc}")
    endif()
    string(REPLACE "\n" "\n  " indented "${name}:\n${reason}")
    _cuda_arch_auto_explain("passed over ${indented}")
    _cuda_arch_auto_add_line(listing "${indented}")
    _cuda_arch_auto_json(item nvcc ${toolkit}.nvcc version ${toolkit}.version reason reason)
    string(APPEND rejected ",${item}")
    set(group "${${toolkit}.group}")
    if(chosen AND NOT ${id}.fault STREQUAL "pin" AND group MATCHES "_(HOME|PREFIX|ENV)$|^CUDA_PATH")
      _cuda_arch_auto_shell_word(pin "-DCUDA_ARCH_AUTO_TOOLKIT=${${toolkit}.root}")
      _cuda_arch_auto_add_line(warnings "passed over the toolkit in ${group}, ${indented}")
      _cuda_arch_auto_add_line(warnings "  To pin it all the same: ${pin}")
    endif()
  endforeach()
  foreach(kind IN LISTS faults)
    foreach(id IN LISTS candidates)
      if(NOT chosen AND NOT closest AND ${id}.fault STREQUAL "${kind}")
        set(closest ${id})
      endif()
    endforeach()
    if(NOT chosen AND NOT fault AND (closest OR kind STREQUAL "no_toolkit"))
      set(fault ${kind})
    endif()
  endforeach()
  string(REGEX REPLACE "^,(.*)" "\\1" rejected "${rejected}")
  set(version "${${closest}.toolkit.version}")
  set(output "${${closest}.output}")
  set(missing "${${closest}.missing}")
  set(unserved "${${closest}.plan.unserved}")
  _cuda_arch_auto_return(${record} rejected listing warnings fault version output missing unserved)
endfunction()
