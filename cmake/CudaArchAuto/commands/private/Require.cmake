# Keeps a target's list in step with what its code needs. The target's property
# `_cuda_arch_auto_fit` names a remembered record, which all targets with the same calls share.
_cuda_arch_auto_use(apply/Changes apply/Current decide/Features decide/Repair decide/TargetFeatures)
_cuda_arch_auto_use(gather/settings/OwnValues support)

# Adds the features in <words> to what <target> needs, as a <kind> that
# _cuda_arch_auto_fit_needs knows. Gives the macros of those features.
function(_cuda_arch_auto_require out command target kind words)
  _cuda_arch_auto_property(earlier TARGET ${target} _cuda_arch_auto_fit)
  _cuda_arch_auto_property(text TARGET ${target} CUDA_ARCHITECTURES)
  _cuda_arch_auto_decision_key(decision_key)
  string(SHA1 key "${decision_key}|${earlier}|${text}|${kind}|${words}")
  _cuda_arch_auto_recall(call ${key})
  if(NOT call.fields)
    _cuda_arch_auto_new_call(call ${command} ${target} ${kind} "${words}")
    _cuda_arch_auto_remember(${key} call)
  endif()
  if(NOT earlier)
    _cuda_arch_auto_note(fitted_targets ${target})
  endif()

  _cuda_arch_auto_set_fit(${target} ${call.key} "${call.architectures}")
  if(kind STREQUAL "optional")
    # Code that links the target has to know whether it is there.
    target_compile_definitions(${target} PUBLIC ${call.macros})
  else()
    target_compile_definitions(${target} PRIVATE ${call.macros})
  endif()
  _cuda_arch_auto_apply_rest(${target} call ${kind})
  set(${out} "${call.macros}" PARENT_SCOPE)
endfunction()

# Sets each NAME=value in the list <macros> as a variable of the calling command's caller.
macro(_cuda_arch_auto_tell_caller macros)
  foreach(_macro IN LISTS ${macros})
    string(REPLACE "=" ";" _name_and_value ${_macro})
    set(${_name_and_value} PARENT_SCOPE)
  endforeach()
endmacro()

# Gives <target> the list <architectures>, and notes that it came from the fit with this <key>.
function(_cuda_arch_auto_set_fit target key architectures)
  set_target_properties(
    ${target}
    PROPERTIES
      CUDA_ARCHITECTURES "${architectures}"
      _cuda_arch_auto_fit ${key}
      _cuda_arch_auto_fitted TRUE
      _cuda_arch_auto_fitted_list "${architectures}"
  )
endfunction()

# The slow part of _cuda_arch_auto_require, which few calls reach. The record is that of
# _cuda_arch_auto_refit, but with the `macros` of this call's features only.
function(_cuda_arch_auto_new_call record command target kind words)
  _cuda_arch_auto_current(decision ${command})
  _cuda_arch_auto_parse_features(features error "${words}")
  if(error)
    _cuda_arch_auto_fail("${command}(${target}): ${error}")
  endif()
  list(JOIN features "," need)
  _cuda_arch_auto_refit(fit ${target} decision ${kind}:${need})
  list(JOIN features "|" pattern)
  string(TOUPPER "${pattern}" pattern)
  list(FILTER fit.macros INCLUDE REGEX "^CUDA_ARCH_AUTO_HAS_(${pattern})=")
  _cuda_arch_auto_pass_on(${record} fit)
endfunction()

# Fits <target> to its earlier needs and any further ones, or stops. The record is that of
# _cuda_arch_auto_fit_needs, with the `needs`, the `text` of the list before fitting, the
# `decision_key`, and the `key` that it is remembered under.
function(_cuda_arch_auto_refit record target decision)
  _cuda_arch_auto_property(earlier_key TARGET ${target} _cuda_arch_auto_fit)
  _cuda_arch_auto_clear(earlier.needs earlier.macros earlier.architectures earlier.text)
  _cuda_arch_auto_recall(earlier "fit.${earlier_key}")
  _cuda_arch_auto_property(text TARGET ${target} CUDA_ARCHITECTURES)
  if("${text}" STREQUAL earlier.architectures)
    set(text "${earlier.text}")
  elseif(${decision}.settings.repairs)
    _cuda_arch_auto_original(own CMAKE_CUDA_ARCHITECTURES "${text}")
    _cuda_arch_auto_repair(repair "${own}" "" ${decision})
    _cuda_arch_auto_note_change("${own}" "${repair.note}" ${target})
    set(text "${repair.architectures}")
  endif()
  set(needs ${earlier.needs} ${ARGN})
  string(SHA1 key "${${decision}.key}|${text}|${needs}")

  _cuda_arch_auto_recall(fit fit.${key})
  if(NOT fit.fields)
    _cuda_arch_auto_fit_needs(fit ${decision} "${text}" "${needs}")
    set(fit.needs "${needs}")
    set(fit.text "${text}")
    set(fit.key ${key})
    set(fit.decision_key "${${decision}.key}")
    list(APPEND fit.fields needs text key decision_key)
    _cuda_arch_auto_remember(fit.${key} fit)
  endif()
  list(REMOVE_ITEM earlier.macros ${fit.macros} "")
  if(fit.error)
    _cuda_arch_auto_fail("cannot build ${target} as its code requires.\n${fit.error}")
  elseif(earlier.macros)
    _cuda_arch_auto_fail(
      "the list of ${target} changed after the project was told ${earlier.macros}.\nSet its \
CUDA_ARCHITECTURES first, then call cuda_arch_auto_target, then cuda_arch_auto_sources."
    )
  endif()
  _cuda_arch_auto_pass_on(${record} fit)
endfunction()

# Turns on separable compilation if <fit> needs it, and says what is not built.
function(_cuda_arch_auto_apply_rest target fit kind)
  _cuda_arch_auto_unpack(${fit})
  if(needs_separable)
    set_property(TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION ON)
  endif()
  if(left_out)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL TRUE _cuda_arch_auto_left_out "${left_out}")
  endif()

  string(REPLACE "\n" " " note "${note}")
  if(warning AND kind STREQUAL "required")
    _cuda_arch_auto_warn("${target} will not run on every GPU here.\n${warning}")
  elseif(note AND kind STREQUAL "subset")
    _cuda_arch_auto_say("some sources of ${target} are left out. ${note}")
  elseif(note AND left_out)
    _cuda_arch_auto_say("${target} is left out. ${note}")
  elseif(note)
    _cuda_arch_auto_say("${target} is built for ${architectures} only. ${note}")
  endif()
endfunction()
