# Joins each fitted target with its subsets. This waits for the end of the configure, so that
# settings made after a command's call count too.
_cuda_arch_auto_use(
  commands/private/Inherit commands/private/Require decide/Features support/Notes support/Record
)

# Completes every target that cuda_arch_auto_target or cuda_arch_auto_sources was called for.
function(_cuda_arch_auto_join_all_subsets)
  _cuda_arch_auto_noted(targets fitted_targets)
  foreach(target IN LISTS targets)
    _cuda_arch_auto_property(list TARGET ${target} CUDA_ARCHITECTURES)
    _cuda_arch_auto_property(fitted_list TARGET ${target} _cuda_arch_auto_fitted_list)
    if(NOT "${list}" STREQUAL fitted_list)
      _cuda_arch_auto_fit_new_list(${target})
    endif()
    _cuda_arch_auto_property(left_out TARGET ${target} _cuda_arch_auto_left_out)
    _cuda_arch_auto_property(is_separable TARGET ${target} CUDA_SEPARABLE_COMPILATION)
    _cuda_arch_auto_property(subsets TARGET ${target} _cuda_arch_auto_subsets)
    get_property(has_sources TARGET ${target} PROPERTY SOURCES SET)
    if(left_out OR NOT (has_sources OR subsets))
      # A library that is left out stays, with nothing in it, so that others can still link it.
      _cuda_arch_auto_property(type TARGET ${target} TYPE)
      if(NOT type STREQUAL "EXECUTABLE")
        set_property(
          TARGET ${target}
          PROPERTY SOURCES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/empty.cu"
        )
      endif()
    elseif(is_separable OR subsets)
      _cuda_arch_auto_join_subsets(${target} "${subsets}" "${is_separable}")
    endif()
  endforeach()
endfunction()

# Fits <target> again, since the project has set its list after the last command.
function(_cuda_arch_auto_fit_new_list target)
  _cuda_arch_auto_property(key TARGET ${target} _cuda_arch_auto_fit)
  _cuda_arch_auto_recall(earlier fit.${key})
  _cuda_arch_auto_recall(decision decision.${earlier.decision_key})
  _cuda_arch_auto_refit(fit ${target} decision)
  _cuda_arch_auto_set_fit(${target} ${fit.key} "${fit.architectures}")
  if(fit.warning)
    _cuda_arch_auto_apply_rest(${target} fit required)
  endif()
endfunction()

# Gives each of <subsets> its list and the settings of <target>, and <target> their objects.
function(_cuda_arch_auto_join_subsets target subsets is_separable)
  _cuda_arch_auto_property(key TARGET ${target} _cuda_arch_auto_fit)
  _cuda_arch_auto_recall(fit fit.${key})
  set(parts "")
  foreach(subset architectures IN ZIP_LISTS subsets fit.subsets)
    string(REPLACE "," ";" architectures "${architectures}")
    if(is_separable)
      _cuda_arch_auto_linkable(architectures "${architectures}")
    endif()
    _cuda_arch_auto_set_fit(${subset} ${key} "${architectures}")
    _cuda_arch_auto_inherit(${subset} ${target})
    target_sources(${target} PRIVATE "$<TARGET_OBJECTS:${subset}>")
    list(APPEND parts ${architectures})
  endforeach()
  if(is_separable)
    _cuda_arch_auto_promote_target(${target} "${fit.architectures}" "${parts}")
  endif()
endfunction()

# Makes <list>, that of the separable <target>, fit for a device link that takes in <parts>.
function(_cuda_arch_auto_promote_target target list parts)
  _cuda_arch_auto_noted(promoted "with_subsets.${list} ${parts}")
  if(NOT promoted AND list MATCHES "^[0-9]")
    _cuda_arch_auto_linkable(promoted "${list}")
    _cuda_arch_auto_promote(promoted "${promoted}" "${parts}")
    _cuda_arch_auto_note("with_subsets.${list} ${parts}" ${promoted})
  endif()
  if(promoted)
    set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES "${promoted}")
  endif()

  # Another project that links the installed library for 90 has to link it for 90a too, or nvlink
  # drops those kernels. This is in a form that needs no modules there.
  get_target_property(type ${target} TYPE)
  string(REGEX MATCHALL "[0-9]+[af]" variants "${promoted}")
  list(TRANSFORM variants REPLACE "[af]" "")
  foreach(arch IN LISTS variants)
    set(
      plain
      "$<FILTER:$<TARGET_PROPERTY:CUDA_ARCHITECTURES>,INCLUDE,^(${arch}|${arch}-real|all.*)$>"
    )
    set(flag "-gencode=arch=compute_${arch}a$<COMMA>code=sm_${arch}a")
    if(type STREQUAL "STATIC_LIBRARY")
      target_link_options(${target} INTERFACE "$<DEVICE_LINK:$<$<BOOL:${plain}>:${flag}>>")
    endif()
  endforeach()
endfunction()
