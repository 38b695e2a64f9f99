#[[
cuda_arch_auto_format(<variable> <dialect>)

Sets <variable> to this directory's list as another build system spells it. <dialect> is cmake, nvcc, torch, opencv,
tensorflow, visual-studio or kokkos. A dialect that has to build more than the list gives a warning, and one that would
lose code an error.
#]]
_cuda_arch_auto_use(apply/Current commands/private/Arguments decide/Dialects decide/TargetFeatures)

function(cuda_arch_auto_format variable dialect)
  _cuda_arch_auto_parse_arguments(cuda_arch_auto_format 2 "" "" "")
  _cuda_arch_auto_current(decision cuda_arch_auto_format)
  _cuda_arch_auto_base(base decision "${CMAKE_CUDA_ARCHITECTURES}")
  _cuda_arch_auto_spell(spelt "${base.architectures}" "${dialect}")
  if(base.error OR spelt.error)
    _cuda_arch_auto_fail("${base.error}${spelt.error}")
  elseif(spelt.note)
    _cuda_arch_auto_warn("${spelt.note}")
  endif()
  set(${variable} "${spelt.text}" PARENT_SCOPE)
endfunction()
