# A separable static or object library is device-linked by the targets that use it, each for its own
# list. That works only if the lists agree.
_cuda_arch_auto_use(
  apply/Changes apply/Current apply/end/Survey decide/ArchLists decide/Repair decide/RunsOn
  gather/settings/OwnValues support/Notes support/Record
)

function(_cuda_arch_auto_match_device_links build decision)
  set(archives "")
  foreach(target IN LISTS ${build}.compiled)
    get_target_property(is_separable ${target} CUDA_SEPARABLE_COMPILATION)
    get_target_property(resolves ${target} CUDA_RESOLVE_DEVICE_SYMBOLS)
    get_target_property(type ${target} TYPE)
    if(resolves OR NOT type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
      list(APPEND _cuda_arch_auto_linkers ${target})
    elseif(is_separable)
      list(APPEND archives ${target})
    endif()
  endforeach()
  if(NOT archives)
    return()
  endif()
  foreach(target IN LISTS _cuda_arch_auto_linkers)
    _cuda_arch_auto_linked(linked ${target} LINK)
    _cuda_arch_auto_common(libraries "${linked}" "${archives}")
    _cuda_arch_auto_property(list TARGET ${target} CUDA_ARCHITECTURES)
    get_target_property(directory ${target} BINARY_DIR)
    _cuda_arch_auto_role(role "${directory}")
    set(parts "")
    foreach(library IN LISTS libraries)
      _cuda_arch_auto_property(own TARGET ${library} CUDA_ARCHITECTURES)
      _cuda_arch_auto_original(original CMAKE_CUDA_ARCHITECTURES "${own}")
      get_target_property(is_fitted ${library} _cuda_arch_auto_fitted)
      if(is_fitted)
        list(APPEND parts ${own})
      elseif(
        NOT role
        AND NOT own STREQUAL list
        AND (original STREQUAL "" OR NOT original STREQUAL own)
      )
        # A dependency got its list from us, and its parent, which lacks the modules, did not.
        _cuda_arch_auto_widen(${library} "${own}" "${list}" ${decision})
      endif()
    endforeach()
    if(parts)
      _cuda_arch_auto_promote_consumer(${target} "${list}" "${parts}" ${decision})
    endif()
  endforeach()
endfunction()

# Builds <library>, whose list is <own>, for <list> as well.
function(_cuda_arch_auto_widen library own list decision)
  if(NOT list)
    _cuda_arch_auto_default_arch(list ${${decision}.toolkit.version})
  endif()
  _cuda_arch_auto_built_entries(entries "${list}" ${decision})
  _cuda_arch_auto_merge(wider ${own} ${entries})
  set_property(TARGET ${library} PROPERTY CUDA_ARCHITECTURES "${wider}")
  _cuda_arch_auto_note_published(CMAKE_CUDA_ARCHITECTURES "${wider}" "")
  _cuda_arch_auto_note_change(
    "link ${own}" "added \"${entries}\" for the parent project's device link" ${library}
  )
endfunction()

# Promotes <target> by those of <parts> that are for GPUs which its <list> serves. nvlink 13.2 would
# drop a library's 90a kernels from a link for 90.
function(_cuda_arch_auto_promote_consumer target list parts decision)
  _cuda_arch_auto_use(decide/Features decide/TargetFeatures)
  list(REMOVE_DUPLICATES parts)
  _cuda_arch_auto_noted(promoted "promoted.${list} ${parts}")
  if(NOT promoted AND list)
    _cuda_arch_auto_base(base ${decision} "${list}")
    _cuda_arch_auto_split(sass ptx "${parts}")
    set(served "")
    foreach(part IN LISTS sass)
      _cuda_arch_auto_number(gpu ${part})
      _cuda_arch_auto_runs_as(how "${base.architectures}" ${gpu})
      if(how)
        list(APPEND served ${part}-real)
      endif()
    endforeach()
    _cuda_arch_auto_linkable(promoted "${base.architectures}")
    _cuda_arch_auto_promote(promoted "${promoted}" "${served}")
    _cuda_arch_auto_note("promoted.${list} ${parts}" ${promoted})
  endif()
  if(promoted)
    set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES "${promoted}")
  endif()
endfunction()
