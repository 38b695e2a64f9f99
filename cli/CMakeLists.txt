# The cuda-arch-auto command: command/ is what the subcommands share, and each has a folder.
include(GNUInstallDirs)
if(SKBUILD)
  include(../packaging/cli/StaticLibraries.cmake)
endif()
include(cmake/Dependencies.cmake)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options("$<$<CXX_COMPILER_ID:GNU,Clang>:-Wall;-Wextra;-Wpedantic;-Wshadow>")

add_subdirectory(reader)
add_subdirectory(fuzz)

# The stand-in for nvcc has these too, and must not load the reader's libraries.
add_library(
  cuda-arch-auto-common
  STATIC
  command/process.cpp
  command/query.cpp
  command/system.cpp
  command/terminal.cpp
  reader/host.cpp
)
target_include_directories(cuda-arch-auto-common PUBLIC .)
target_link_libraries(cuda-arch-auto-common PUBLIC nlohmann_json::nlohmann_json cli::libuv)
add_subdirectory(nvcc)

add_executable(cuda-arch-auto command/completions.cpp command/main.cpp)
target_link_libraries(cuda-arch-auto PRIVATE cuda-arch-auto-common CLI11::CLI11)
add_subdirectory(archs)
add_subdirectory(doctor)
add_subdirectory(inspect)
add_subdirectory(probe)
add_subdirectory(run)

# The modules' own probe, built ahead so that the command needs no compiler.
add_executable(cuda-arch-auto-driver-probe ../cmake/CudaArchAuto/probe/driver_probe.cpp)
target_link_libraries(cuda-arch-auto-driver-probe PRIVATE ${CMAKE_DL_LIBS})

# The build tree is laid out like an installation, so one relative path serves in both.
set(helpers_dir cuda-arch-auto)
file(RELATIVE_PATH to_modules "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/cmake/CudaArchAuto")
file(RELATIVE_PATH to_helpers "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}/${helpers_dir}")
set(bin "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}")
# A generator expression keeps multi-configuration generators from adding a folder.
set_target_properties(cuda-arch-auto PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${bin}>")
set_target_properties(
  cuda-arch-auto-driver-probe
  PROPERTIES OUTPUT_NAME driver-probe RUNTIME_OUTPUT_DIRECTORY "$<1:${bin}/${to_helpers}>"
)
set_target_properties(
  cuda-arch-auto-nvcc
  PROPERTIES OUTPUT_NAME nvcc-stand-in RUNTIME_OUTPUT_DIRECTORY "$<1:${bin}/${to_helpers}>"
)
add_custom_target(
  cuda-arch-auto-modules
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/cmake" "${bin}/${to_modules}"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/query" "${bin}/${to_helpers}/query"
  VERBATIM
)
add_dependencies(cuda-arch-auto cuda-arch-auto-driver-probe cuda-arch-auto-nvcc cuda-arch-auto-modules)
target_compile_definitions(
  cuda-arch-auto-common
  PUBLIC CUDA_ARCH_AUTO_VERSION="${CUDA_ARCH_AUTO_VERSION}" CUDA_ARCH_AUTO_EXE="${CMAKE_EXECUTABLE_SUFFIX}"
  PRIVATE
    CUDA_ARCH_AUTO_MODULES="${to_modules}"
    CUDA_ARCH_AUTO_HELPERS="${to_helpers}"
    CUDA_ARCH_AUTO_IS_WHEEL=$<BOOL:${SKBUILD}>
)

install(TARGETS cuda-arch-auto RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}" COMPONENT cli)
install(
  TARGETS cuda-arch-auto-driver-probe cuda-arch-auto-nvcc
  RUNTIME DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/${helpers_dir}" COMPONENT cli
)
install(DIRECTORY query DESTINATION "${CMAKE_INSTALL_LIBEXECDIR}/${helpers_dir}" COMPONENT cli)
