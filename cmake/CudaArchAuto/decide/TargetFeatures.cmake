# What a target's needs make of its list, and what to say about it. Nothing here has a side effect.
_cuda_arch_auto_use(
  decide/ArchLists decide/Features decide/Request decide/RunsOn decide/ToolkitFit support/Record
  support/Text
)

# The list that <text>, a value of CUDA_ARCHITECTURES, stands for under <decision>. The record has
# the decision's `architectures`, `required` and `is_open`, or those of a list that `is_own`, or an
# `error`.
function(_cuda_arch_auto_base record decision text)
  _cuda_arch_auto_clear(error is_own own.keywords)
  foreach(field IN ITEMS architectures required is_open)
    set(${field} "${${decision}.${field}}")
  endforeach()
  if(NOT text STREQUAL "" AND NOT text STREQUAL architectures)
    _cuda_arch_auto_parse_input(own CUDA_ARCHITECTURES "${text}")
    set(error "${own.error}")
    if(NOT error AND NOT "auto" IN_LIST own.keywords)
      _cuda_arch_auto_clear(own.seen own.local_gpus own.is_fallback own.variant)
      set(own.minimum 0)
      set(own.on_arm "${${decision}.request.on_arm}")
      _cuda_arch_auto_plan(plan ${decision}.toolkit own)
      set(architectures "${plan.architectures}")
      set(required "${plan.required}")
      set(is_open "${own.keywords}")
      set(error "${plan.problems}")
      set(is_own TRUE)
    endif()
  endif()
  _cuda_arch_auto_return(${record} architectures required is_open is_own error)
endfunction()

# A line for each of <gpus> on why it gets no code with <features>; if there are none, on why the
# list <architectures> has none.
function(
  _cuda_arch_auto_why_left_out
  out
  decision
  architectures
  features
  gpus
)
  set(version "${${decision}.toolkit.version}")
  set(text "")
  foreach(gpu IN LISTS gpus)
    set(label "${${decision}.request.label.${gpu}}")
    if(label STREQUAL "")
      _cuda_arch_auto_dotted(dotted ${gpu})
      set(label "sm_${gpu} (${dotted})")
    endif()
    _cuda_arch_auto_feature_problem(line ${gpu} "${label}" "${features}" ${version})
    _cuda_arch_auto_add_line(text "${line}")
  endforeach()
  if(text STREQUAL "")
    _cuda_arch_auto_list_problem(text "${architectures}" "${features}" ${version})
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Fits <base> to <features> that the code cannot do without. The record has the `architectures`,
# or an `error`; and a `warning` about local GPUs that are not built for, and so not required.
function(_cuda_arch_auto_fit_required record decision base features)
  _cuda_arch_auto_clear(error warning)
  set(before "${${base}.architectures}")
  _cuda_arch_auto_fit_base(fit ${decision} ${base} "${before}" "${features}")
  set(architectures "${fit.architectures}")
  if(NOT architectures AND ${base}.is_open)
    set(minimum "${${decision}.request.minimum}")
    _cuda_arch_auto_lowest_capable(architectures "${features}" ${decision}.toolkit ${minimum})
  endif()

  if(fit.lacking OR NOT architectures)
    _cuda_arch_auto_why_left_out(error ${decision} "${before}" "${features}" "${fit.lacking}")
    set(others ${${base}.required})
    list(REMOVE_ITEM others ${fit.lacking} "")
    if(${base}.is_own)
      string(APPEND error "\nThe list \"${before}\" is the target's own CUDA_ARCHITECTURES.")
    elseif(others AND fit.lacking)
      list(JOIN others "," others)
      string(APPEND error "\nTo build for the others only: -DCMAKE_CUDA_ARCHITECTURES=${others}")
    elseif(architectures OR fit.lacking)
      string(APPEND error "\nTo build for other machines: -DCMAKE_CUDA_ARCHITECTURES=portable")
    endif()
    string(APPEND error "\nIf the project can do without this target, mark it OPTIONAL.")
  else()
    _cuda_arch_auto_dropped_gpus(warning ${decision} ${base} "${architectures}" "${features}")
  endif()
  _cuda_arch_auto_return(${record} architectures error warning)
endfunction()

# A line for each local GPU that <architectures> misses, unless the summary has named it already.
function(
  _cuda_arch_auto_dropped_gpus
  out
  decision
  base
  architectures
  features
)
  set(text "")
  foreach(gpu IN LISTS ${decision}.request.seen)
    _cuda_arch_auto_runs_as(before "${${base}.architectures}" ${gpu})
    _cuda_arch_auto_runs_as(now "${architectures}" ${gpu})
    set(line "")
    if(before AND NOT now)
      _cuda_arch_auto_why_left_out(line ${decision} "" "${features}" ${gpu})
    elseif(NOT now AND ${base}.is_own)
      set(line "Its list \"${architectures}\" has no code for ${${decision}.request.label.${gpu}}.")
    endif()
    _cuda_arch_auto_add_line(text "${line}")
  endforeach()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# _cuda_arch_auto_fit for <architectures>, a list that came from <base>. A macro, to hand on the
# record. Under OFF the project passes flags of its own, so it is taken at its word.
macro(
  _cuda_arch_auto_fit_base
  record
  decision
  base
  architectures
  features
)
  set(${record}.architectures "${architectures}")
  set(${record}.lacking "")
  if(NOT "${${base}.architectures}" STREQUAL "OFF")
    _cuda_arch_auto_fit(
      ${record} "${architectures}" "${features}" ${decision}.toolkit "${${base}.required}"
      "${${base}.is_open}"
    )
  endif()
endmacro()

# Fits the list <text> to <needs>, whose items are required:<feature>, optional:<feature> and
# subset:<feature>,<feature>... The record has:
#   architectures    the target's list, before any promotion
#   left_out         why an optional target is not built; empty if it is
#   subsets          the lists of the subsets that are built, each with commas between its entries
#   macros           CUDA_ARCH_AUTO_HAS_<FEATURE>=<0 or 1> for every feature
#   needs_separable
#   error, warning, note   the last of these says what the last of <needs> could not have
function(_cuda_arch_auto_fit_needs record decision text needs)
  _cuda_arch_auto_base(base ${decision} "${text}")
  _cuda_arch_auto_clear(left_out subsets macros needs_separable warning note)
  _cuda_arch_auto_contradiction(error "${needs}")
  _cuda_arch_auto_add_line(error "${base.error}")
  set(architectures "${base.architectures}")
  _cuda_arch_auto_needed(required "${needs}" required)
  if(required AND NOT error AND NOT architectures STREQUAL "OFF")
    _cuda_arch_auto_fit_required(fit ${decision} base "${required}")
    foreach(field IN ITEMS architectures error warning)
      set(${field} "${fit.${field}}")
    endforeach()
  endif()
  if(NOT error)
    _cuda_arch_auto_fit_optional(fit ${decision} base "${architectures}" "${needs}")
    foreach(field IN LISTS fit.fields)
      set(${field} "${fit.${field}}")
    endforeach()
  endif()
  _cuda_arch_auto_return(
    ${record}
    architectures left_out subsets macros needs_separable error warning note
  )
endfunction()

# The features of the <needs> whose kind matches <kinds>.
function(_cuda_arch_auto_needed out needs kinds)
  list(FILTER needs INCLUDE REGEX "^(${kinds}):")
  string(REGEX REPLACE "[a-z]+:|," ";" features "${needs}")
  _cuda_arch_auto_sorted(features ${features})
  set(${out} "${features}" PARENT_SCOPE)
endfunction()

# Why no GPU could ever serve <needs>; empty if one could.
function(_cuda_arch_auto_contradiction out needs)
  string(REGEX MATCH "subset:[^;]*$" subset "${needs}")
  _cuda_arch_auto_needed(features "${subset}" subset)
  _cuda_arch_auto_needed(shared "${needs}" "required|optional")
  _cuda_arch_auto_sorted(features ${features} ${shared})
  _cuda_arch_auto_gpus_with(gpus "${features}")
  list(JOIN features ", " features)
  set(${out} "" PARENT_SCOPE)
  if(NOT gpus)
    set(${out} "No GPU has all of ${features}." PARENT_SCOPE)
  endif()
endfunction()

# The part of _cuda_arch_auto_fit_needs for code that may be left out.
function(
  _cuda_arch_auto_fit_optional
  record
  decision
  base
  architectures
  needs
)
  _cuda_arch_auto_clear(left_out subsets note)
  _cuda_arch_auto_needed(built "${needs}" "required|optional")
  if(needs MATCHES "optional:")
    _cuda_arch_auto_fit_base(fit ${decision} ${base} "${architectures}" "${built}")
    if(fit.architectures STREQUAL "" OR fit.lacking)
      _cuda_arch_auto_why_left_out(note ${decision} "${architectures}" "${built}" "${fit.lacking}")
    endif()
    if(fit.architectures STREQUAL "")
      set(left_out "${note}")
      set(built "")
    else()
      set(architectures "${fit.architectures}")
    endif()
  endif()

  set(wanted "${needs}")
  list(FILTER wanted INCLUDE REGEX "^subset:")
  foreach(need IN LISTS wanted)
    _cuda_arch_auto_needed(features "${need}" subset)
    _cuda_arch_auto_fit_base(fit ${decision} ${base} "${architectures}" "${features}")
    if(NOT fit.architectures STREQUAL "")
      list(JOIN fit.architectures "," subset)
      list(APPEND subsets "${subset}")
      list(APPEND built ${features})
    endif()
  endforeach()
  if(needs MATCHES "subset:[^;]*$")
    set(note "")
    if(fit.architectures STREQUAL "")
      _cuda_arch_auto_why_left_out(note ${decision} "${architectures}" "${features}" "${fit.lacking}")
    endif()
  endif()

  _cuda_arch_auto_needs_separable(needs_separable "${built}" ${${decision}.toolkit.version})
  _cuda_arch_auto_macros(macros ${decision} ${base} "${architectures}" "${needs}")
  _cuda_arch_auto_return(${record} architectures left_out subsets macros needs_separable note)
endfunction()

# CUDA_ARCH_AUTO_HAS_<FEATURE>=<0 or 1> for each feature in <needs>.
function(
  _cuda_arch_auto_macros
  out
  decision
  base
  architectures
  needs
)
  _cuda_arch_auto_needed(features "${needs}" "[a-z]+")
  set(macros "")
  foreach(feature IN LISTS features)
    _cuda_arch_auto_fit_base(fit ${decision} ${base} "${architectures}" ${feature})
    string(COMPARE NOTEQUAL "${fit.architectures}" "" has)
    string(TOUPPER "CUDA_ARCH_AUTO_HAS_${feature}=${has}" macro)
    list(APPEND macros ${macro})
  endforeach()
  set(${out} "${macros}" PARENT_SCOPE)
endfunction()
