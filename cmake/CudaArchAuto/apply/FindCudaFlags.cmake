# The list and the host compiler for a file that FindCUDA builds. That module knows archs only as
# flags, and writes the command at once, so this cannot wait for the end of the configure.
_cuda_arch_auto_use(apply/Changes apply/Current apply/StripFlags apply/Variables decide/ArchLists decide/Flags)
_cuda_arch_auto_use(decide/Repair support)

# The variables to change, as a record. <options> and <by_configuration> name the variables in which
# FindCUDA has the OPTIONS of this call, and the flags of each configuration. The output <is_module>
# if it is a PTX or cubin file, which takes one arch only and is left to the project.
function(_cuda_arch_auto_findcuda_flags record is_module options by_configuration)
  _cuda_arch_auto_decision_key(key)
  _cuda_arch_auto_noted(elsewhere findcuda_entries)
  set(flags "${CUDA_NVCC_FLAGS} ${${options}} ${${by_configuration}}")
  string(SHA1 call "${key} ${is_module} ${elsewhere} ${CUDA_HOST_COMPILER} ${_CUDA_ARCH_AUTO_ADDED_FLAGS} ${flags}")
  _cuda_arch_auto_recall(changes findcuda.${call})
  if(key AND NOT changes.fields)
    _cuda_arch_auto_recall(decision decision.${key})
    _cuda_arch_auto_new_findcuda_flags(changes "${is_module}" "${options};${by_configuration}" decision)
    _cuda_arch_auto_remember(findcuda.${call} changes)
  endif()
  _cuda_arch_auto_pass_on(${record} changes)
endfunction()

function(_cuda_arch_auto_new_findcuda_flags record is_module variables decision)
  # What was added for an earlier file is not the project's.
  list(REMOVE_ITEM CUDA_NVCC_FLAGS ${_CUDA_ARCH_AUTO_ADDED_FLAGS} "")
  _cuda_arch_auto_configurations(configurations)
  list(TRANSFORM configurations PREPEND CUDA_NVCC_FLAGS_ OUTPUT_VARIABLE names)
  list(APPEND names CUDA_NVCC_FLAGS ${variables})
  _cuda_arch_auto_findcuda_entries(own "${configurations}" "${variables}" ${decision})

  set(list "${own}")
  set(repair.note "")
  if(own STREQUAL "" OR ${decision}.settings.repairs)
    _cuda_arch_auto_noted(elsewhere findcuda_entries)
    _cuda_arch_auto_repair(repair "${own}" "${elsewhere}" ${decision})
    set(list "${repair.architectures}")
    string(REGEX MATCHALL "[0-9]+[af]?" allowed "${list}")
    if(NOT ${decision}.settings.override)
      _cuda_arch_auto_allowed_in_flags(allowed ${decision})
    endif()
    foreach(name IN LISTS names)
      _cuda_arch_auto_without_flags(flags "${${name}}" "${allowed}")
      set(${name} "${flags.rest}")
    endforeach()
    _cuda_arch_auto_note(dropped ${repair.dropped})
  endif()

  _cuda_arch_auto_findcuda_entries(kept "${configurations}" "${variables}" ${decision})
  _cuda_arch_auto_difference(added "${list}" "${kept}")
  if(is_module)
    # Without an arch nvcc takes its lowest, and the PTX of that runs on every GPU.
    set(added "")
  elseif(list MATCHES "^[0-9]")
    _cuda_arch_auto_note(findcuda_entries ${list})
    _cuda_arch_auto_is_first(is_new "findcuda.${list}") # The next file finds the flags stripped.
    if(is_new AND NOT own STREQUAL "")
      _cuda_arch_auto_note_change("${own}" "${repair.note}" "FindCUDA's flags")
    endif()
    _cuda_arch_auto_note_code("${list}" "FindCUDA's files" ${decision} "")
  endif()
  _cuda_arch_auto_gencode_flags(_CUDA_ARCH_AUTO_ADDED_FLAGS "${added}")
  list(APPEND CUDA_NVCC_FLAGS ${_CUDA_ARCH_AUTO_ADDED_FLAGS})

  # FindCUDA's default is the C compiler, and projects often name their C++ compiler.
  set(defaults ";${CMAKE_C_COMPILER};${CMAKE_CXX_COMPILER}")
  _cuda_arch_auto_is_host(is_host "${CUDA_HOST_COMPILER}" ${decision})
  if(${decision}.host AND NOT is_host AND "${CUDA_HOST_COMPILER}" IN_LIST defaults)
    set(CUDA_HOST_COMPILER "${${decision}.host}")
    list(APPEND names CUDA_HOST_COMPILER)
  endif()
  _cuda_arch_auto_return(${record} ${names} _CUDA_ARCH_AUTO_ADDED_FLAGS)
endfunction()

# The entries that FindCUDA's flags select in each of the <configurations>.
function(_cuda_arch_auto_findcuda_entries out configurations variables decision)
  list(POP_FRONT variables options by_configuration)
  set(text "${CUDA_NVCC_FLAGS} ${${options}} ${${by_configuration}}")
  string(REGEX REPLACE "set\\(CUDA_NVCC_FLAGS_([^ ]*)([^\n]*)" "$<$<CONFIG:\\1>:\\2>" text "${text}")
  _cuda_arch_auto_entries_in_flags(entries "${text}" "${configurations}" ${decision})
  set(${out} "${entries}" PARENT_SCOPE)
endfunction()
