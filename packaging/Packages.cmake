# CPack's settings: archives by default, and a Debian package with `cpack -G DEB`.

set(CPACK_PACKAGE_NAME cuda-arch-auto)
set(CPACK_PACKAGE_VENDOR "The CudaArchAuto project")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "CMake modules that choose CUDA architectures and toolkits")
set(CPACK_PACKAGE_DESCRIPTION "Finds a CUDA toolkit and host compiler, probes the GPU and sets the architectures.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_GENERATOR TGZ ZIP)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "cmake (>= 3.20)")

# Without the command there is nothing compiled in a package.
if(CUDA_ARCH_AUTO_BUILD_CLI)
  set(CPACK_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
else()
  set(CPACK_SYSTEM_NAME any)
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
endif()

include(CPack)
