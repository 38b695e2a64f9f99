set(CMAKE_CXX_STANDARD 11)

_cuda_arch_auto_add_kernel_library(kernels_with_fallbacks)
target_compile_definitions(kernels_with_fallbacks PRIVATE CUDA_ARCH_AUTO_FORCE_FALLBACKS)

# Compiled once, and linked with each of the two libraries.
add_library(kernel_checks OBJECT checks.cpp verify_kernels.cpp)
target_link_libraries(kernel_checks PRIVATE CudaArchAuto::kernels)

add_executable(verify_kernels $<TARGET_OBJECTS:kernel_checks>)
target_link_libraries(verify_kernels PRIVATE CudaArchAuto::kernels)

add_executable(verify_fallbacks $<TARGET_OBJECTS:kernel_checks>)
target_link_libraries(verify_fallbacks PRIVATE kernels_with_fallbacks)

add_executable(verify_host verify_host.cpp)
target_include_directories(verify_host PRIVATE ../../kernels/src)
target_link_libraries(verify_host PRIVATE CudaArchAuto::kernels)

add_executable(verify_traversal verify_traversal.cpp)
target_include_directories(verify_traversal PRIVATE ../../kernels/src)

set(sanitize "")
if(CUDA_ARCH_AUTO_SANITIZE)
  set(
    sanitize
    SANITIZE
    memcheck
    racecheck
    initcheck
    synccheck
  )
endif()

add_test(NAME kernels.host COMMAND verify_host)
add_test(NAME kernels.traversal COMMAND verify_traversal)
foreach(group IN ITEMS vector_add half2 atomics simd)
  cuda_arch_auto_add_test(NAME kernels.${group} COMMAND verify_kernels ${group} small ${sanitize})
endforeach()
cuda_arch_auto_add_test(NAME kernels.large COMMAND verify_kernels large)
cuda_arch_auto_add_test(NAME kernels.huge COMMAND verify_kernels huge)
cuda_arch_auto_add_test(NAME kernels.fallbacks COMMAND verify_fallbacks small ${sanitize})
cuda_arch_auto_add_test(NAME kernels.fallbacks.large COMMAND verify_fallbacks large)
