# Install rules for the modules, and the packages that CPack makes of everything installed.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(modules_dir "${CMAKE_INSTALL_DATADIR}/cmake/CudaArchAuto")
set(version_file "${CMAKE_CURRENT_BINARY_DIR}/CudaArchAutoConfigVersion.cmake")

write_basic_package_version_file(
  "${version_file}"
  VERSION "${PROJECT_VERSION}"
  COMPATIBILITY SameMajorVersion
  ARCH_INDEPENDENT
)

install(
  DIRECTORY "${PROJECT_SOURCE_DIR}/cmake/" "${PROJECT_SOURCE_DIR}/presets"
  DESTINATION "${modules_dir}"
  COMPONENT modules
)
install(
  FILES CudaArchAutoConfig.cmake "${version_file}" "${PROJECT_SOURCE_DIR}/LICENSE"
  DESTINATION "${modules_dir}"
  COMPONENT modules
)

include("${CMAKE_CURRENT_SOURCE_DIR}/Packages.cmake")
