# The target CudaArchAuto::nvtx.
_cuda_arch_auto_use(gather/toolkit/Layout support)

# From CUDA 10 on, NVTX is a set of headers in nvtx3/. Up to 12.8 there is also a library, with
# headers at the top. The target serves both, and is left undefined if the toolkit has neither.
function(_cuda_arch_auto_add_nvtx toolkit)
  _cuda_arch_auto_first_file(header "${${toolkit}.include_dirs}" nvtx3/nvToolsExt.h nvToolsExt.h)
  if(TARGET CudaArchAuto::nvtx OR NOT header MATCHES "/include/((nvtx3/)?nvToolsExt\\.h)$")
    return()
  endif()
  set(name "${CMAKE_MATCH_1}")
  string(REGEX REPLACE "/${name}$" "" include_dirs "${header}")
  if(name MATCHES "^nvtx3")
    list(APPEND include_dirs "${include_dirs}/nvtx3")
  endif()
  _cuda_arch_auto_library(libraries ${toolkit} nvToolsExt)
  list(APPEND libraries ${CMAKE_DL_LIBS})
  add_library(CudaArchAuto::nvtx INTERFACE IMPORTED GLOBAL)
  target_include_directories(CudaArchAuto::nvtx INTERFACE ${include_dirs})
  target_link_libraries(CudaArchAuto::nvtx INTERFACE ${libraries})
  target_compile_definitions(CudaArchAuto::nvtx INTERFACE "CUDA_ARCH_AUTO_NVTX_HEADER=\"${name}\"")
endfunction()
