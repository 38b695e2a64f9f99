# The cuda-arch-auto command: command/ is what the subcommands share, and each has a folder.
include(GNUInstallDirs)
include(cmake/Dependencies.cmake)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options("$<$<CXX_COMPILER_ID:GNU,Clang>:-Wall;-Wextra;-Wpedantic;-Wshadow>")

add_subdirectory(reader)
add_subdirectory(fuzz)

add_executable(
  cuda-arch-auto
  command/main.cpp
  command/process.cpp
  command/query.cpp
  command/terminal.cpp
)
target_include_directories(cuda-arch-auto PRIVATE .)
target_link_libraries(cuda-arch-auto PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json cli::libuv)
add_subdirectory(archs)
add_subdirectory(doctor)
add_subdirectory(inspect)
add_subdirectory(probe)

# The modules' own probe, built ahead so that the command needs no compiler.
add_executable(cuda-arch-auto-driver-probe ../cmake/CudaArchAuto/probe/driver_probe.cpp)
target_link_libraries(cuda-arch-auto-driver-probe PRIVATE ${CMAKE_DL_LIBS})

# The build tree is laid out like an installation, so one relative path serves in both.
set(probe_dir cuda-arch-auto)
file(
  RELATIVE_PATH
  to_modules
  "${CMAKE_INSTALL_FULL_BINDIR}"
  "${CMAKE_INSTALL_FULL_DATADIR}/cmake/CudaArchAuto"
)
file(
  RELATIVE_PATH
  to_probe
  "${CMAKE_INSTALL_FULL_BINDIR}"
  "${CMAKE_INSTALL_FULL_LIBEXECDIR}/${probe_dir}"
)
set(bin "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}")
# A generator expression keeps multi-configuration generators from adding a folder.
set_target_properties(cuda-arch-auto PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${bin}>")
set_target_properties(
  cuda-arch-auto-driver-probe
  PROPERTIES OUTPUT_NAME driver-probe RUNTIME_OUTPUT_DIRECTORY "$<1:${bin}/${to_probe}>"
)
add_custom_target(
  cuda-arch-auto-modules
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/cmake" "${bin}/${to_modules}"
  COMMAND
    "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/query"
    "${bin}/${to_probe}/query"
  VERBATIM
)
add_dependencies(cuda-arch-auto cuda-arch-auto-driver-probe cuda-arch-auto-modules)
target_compile_definitions(
  cuda-arch-auto
  PRIVATE
    CUDA_ARCH_AUTO_VERSION="${CUDA_ARCH_AUTO_VERSION}"
    CUDA_ARCH_AUTO_MODULES="${to_modules}"
    CUDA_ARCH_AUTO_QUERIES="${to_probe}/query"
    CUDA_ARCH_AUTO_DRIVER_PROBE="${to_probe}/driver-probe${CMAKE_EXECUTABLE_SUFFIX}"
)

install(TARGETS cuda-arch-auto RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}" COMPONENT cli)
install(
  TARGETS cuda-arch-auto-driver-probe
  RUNTIME DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/${probe_dir}" COMPONENT cli
)
install(DIRECTORY query DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/${probe_dir}" COMPONENT cli)
