# What a target's needs make of its list, and what to say about it. Nothing here has a side effect.
_cuda_arch_auto_use(
  decide/ArchLists decide/Features decide/Request decide/RunsOn decide/ToolkitFit support/Record
  support/Text
)

# The list that <text>, a value of CUDA_ARCHITECTURES, stands for under <decision>. The record has
# the decision's `architectures`, `required` and `is_open`, or those of a list that `is_own`, or an
# `error`.
function(_cuda_arch_auto_base record decision text)
  _cuda_arch_auto_clear(error is_own)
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

# The features of the <needs> whose kind matches <kinds>.
function(_cuda_arch_auto_needed out needs kinds)
  list(FILTER needs INCLUDE REGEX "^(${kinds}):")
  string(REGEX REPLACE "[a-z]+:|," ";" features "${needs}")
  _cuda_arch_auto_sorted(features ${features})
  set(${out} "${features}" PARENT_SCOPE)
endfunction()

# Fits the list <text> to <needs>, whose items are required:<feature>, optional:<feature> and
# subset:<feature>,<feature>... The record has:
#   architectures    the target's list, before any promotion
#   left_out         why an optional target is not built; empty if it is
#   subsets          the lists of the subsets that are built, each with commas between its entries
#   macros           CUDA_ARCH_AUTO_HAS_<FEATURE>=<0 or 1> for every feature
#   note             what the last of <needs> could not have
#   needs_separable, error, warning
function(_cuda_arch_auto_fit_needs record decision text needs)
  # In the rest of this file, <base> is the decision with the target's list in place of its own.
  _cuda_arch_auto_copy(base ${decision})
  _cuda_arch_auto_base(base ${decision} "${text}")
  _cuda_arch_auto_clear(left_out subsets macros needs_separable error warning note)
  set(architectures "${base.architectures}")

  # One GPU has to have all the features at once, except that subsets are built apart.
  string(REGEX REPLACE "subset:[^;]*;" "" together "${needs}")
  _cuda_arch_auto_needed(features "${together}" "[a-z]+")
  _cuda_arch_auto_gpus_with(gpus "${features}")
  if(NOT gpus)
    list(JOIN features ", " features)
    set(error "No GPU has all of ${features}.")
  endif()
  _cuda_arch_auto_add_line(error "${base.error}")
  _cuda_arch_auto_needed(required "${needs}" required)
  if(required AND NOT error AND NOT architectures STREQUAL "OFF")
    _cuda_arch_auto_fit_required(fit base "${required}")
    _cuda_arch_auto_unpack(fit)
  endif()
  if(NOT error)
    _cuda_arch_auto_fit_optional(fit base "${architectures}" "${needs}")
    _cuda_arch_auto_unpack(fit)
  endif()
  _cuda_arch_auto_return(${record} architectures left_out subsets macros needs_separable error warning note)
endfunction()

# Fits <base> to <features> that the code cannot do without. The record has the `architectures`,
# or an `error`; and a `warning` about local GPUs that are not built for, and so not required.
function(_cuda_arch_auto_fit_required record base features)
  _cuda_arch_auto_clear(error warning)
  set(before "${${base}.architectures}")
  _cuda_arch_auto_fit(fit "${before}" "${features}" ${base})
  set(architectures "${fit.architectures}")
  if(NOT architectures AND ${base}.is_open)
    _cuda_arch_auto_lowest_capable(architectures "${features}" ${base}.toolkit ${${base}.request.minimum})
  endif()

  if(fit.lacking OR NOT architectures)
    _cuda_arch_auto_why_left_out(error ${base} "${before}" "${features}" "${fit.lacking}")
    set(others "${${base}.required}")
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
    # The summary has already named the local GPUs that the decision's own list misses.
    foreach(gpu IN LISTS ${base}.request.seen)
      _cuda_arch_auto_runs_as(ran_before "${before}" ${gpu})
      _cuda_arch_auto_runs_as(runs_now "${architectures}" ${gpu})
      set(line "")
      if(ran_before AND NOT runs_now)
        _cuda_arch_auto_why_left_out(line ${base} "" "${features}" ${gpu})
      elseif(NOT runs_now AND ${base}.is_own)
        set(line "Its list \"${architectures}\" has no code for ${${base}.request.label.${gpu}}.")
      endif()
      _cuda_arch_auto_add_line(warning "${line}")
    endforeach()
  endif()
  _cuda_arch_auto_return(${record} architectures error warning)
endfunction()

# The part of _cuda_arch_auto_fit_needs for code that may be left out.
function(_cuda_arch_auto_fit_optional record base architectures needs)
  _cuda_arch_auto_clear(left_out subsets macros note)
  _cuda_arch_auto_needed(built "${needs}" "required|optional")
  if(needs MATCHES "optional:")
    _cuda_arch_auto_fit(fit "${architectures}" "${built}" ${base})
    if(fit.architectures STREQUAL "" OR fit.lacking)
      _cuda_arch_auto_why_left_out(note ${base} "${architectures}" "${built}" "${fit.lacking}")
    endif()
    if(fit.architectures STREQUAL "")
      set(left_out "${note}")
      set(built "")
    else()
      set(architectures "${fit.architectures}")
    endif()
  endif()

  string(REGEX MATCHALL "subset:[^;]*" wanted "${needs}")
  foreach(need IN LISTS wanted)
    _cuda_arch_auto_needed(features "${need}" subset)
    _cuda_arch_auto_fit(fit "${architectures}" "${features}" ${base})
    if(NOT fit.architectures STREQUAL "")
      list(JOIN fit.architectures "," subset)
      list(APPEND subsets "${subset}")
      list(APPEND built ${features})
    endif()
  endforeach()
  if(needs MATCHES "subset:[^;]*$")
    set(note "")
    if(fit.architectures STREQUAL "")
      _cuda_arch_auto_why_left_out(note ${base} "${architectures}" "${features}" "${fit.lacking}")
    endif()
  endif()

  _cuda_arch_auto_needed(features "${needs}" "[a-z]+")
  foreach(feature IN LISTS features)
    _cuda_arch_auto_fit(fit "${architectures}" ${feature} ${base})
    string(COMPARE NOTEQUAL "${fit.architectures}" "" has)
    string(TOUPPER "CUDA_ARCH_AUTO_HAS_${feature}=${has}" macro)
    list(APPEND macros ${macro})
  endforeach()
  _cuda_arch_auto_needs_separable(needs_separable "${built}" ${${base}.toolkit.version})
  _cuda_arch_auto_return(${record} architectures left_out subsets macros needs_separable note)
endfunction()

# A line for each of <gpus> on why it gets no code with <features>; if there are none, on why the
# list <architectures> has none.
function(
  _cuda_arch_auto_why_left_out
  out
  base
  architectures
  features
  gpus
)
  set(text "")
  set(version "${${base}.toolkit.version}")
  list(JOIN features ", " names)
  foreach(gpu IN LISTS gpus)
    _cuda_arch_auto_dotted(dotted ${gpu})
    set(label "sm_${gpu} (${dotted})")
    if("label.${gpu}" IN_LIST ${base}.request.fields)
      set(label "${${base}.request.label.${gpu}}")
    endif()
    _cuda_arch_auto_gpu_lacks(line ${gpu} "${label}" "${features}")
    if(NOT line)
      _cuda_arch_auto_first_release_with(release "${features}" ${gpu} ${version})
      string(REGEX REPLACE ".+" " The first release that can is CUDA \\0." advice "${release}")
      set(line "CUDA ${version} cannot build ${names} for ${label}.${advice}")
    endif()
    _cuda_arch_auto_add_line(text "${line}")
  endforeach()
  if(text STREQUAL "")
    _cuda_arch_auto_list_problem(text "${architectures}" "${features}" ${version})
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()
