# Keeping a build tree usable, and its cache whole, when a configure is killed or refused, or the compiler is changed.
_cuda_arch_auto_use(gather/settings/OwnValues)

# Runs at the include, so that it depends on no stand-in.
function(_cuda_arch_auto_guard_tree)
  # After a kill between identifying the compiler and testing it, CMake would take its half-written file for whole.
  set(directory "${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}")
  if(EXISTS "${directory}/CudaArchAuto.untested")
    file(REMOVE "${directory}/CMakeCUDACompiler.cmake" "${directory}/CudaArchAuto.untested")
  endif()
  # CMake deletes the whole cache when this entry names another compiler than the tree's, as a
  # repeated pin does if the tree uses its shadow. The decision still gets to see the pin.
  set(typed "$CACHE{CMAKE_CUDA_COMPILER}")
  set(trees "$CACHE{_CUDA_ARCH_AUTO_WROTE_CMAKE_CUDA_COMPILER}")
  if(CMAKE_CUDA_COMPILER_LOADED)
    set(trees "${CMAKE_CUDA_COMPILER}")
  endif()
  if(trees AND EXISTS "${directory}/CMakeCUDACompiler.cmake" AND NOT typed STREQUAL trees)
    _cuda_arch_auto_note(typed.CMAKE_CUDA_COMPILER ${typed})
    _cuda_arch_auto_cache_result(CMAKE_CUDA_COMPILER FILEPATH "${trees}")
    # If CUDA is enabled already, CMake has noticed. Up to 4.4 it keeps that in this property.
    set_property(GLOBAL PROPERTY __CMAKE_DELETE_CACHE_CHANGE_VARS_ "")
  endif()
  if(trees AND NOT EXISTS "${trees}")
    _cuda_arch_auto_use(gather/toolkit/Shadow)
    _cuda_arch_auto_restore_shadow()
  endif()
endfunction()

# Keeps a refusal from spoiling the next configure.
function(_cuda_arch_auto_guard_against_refusal occasion)
  # What find_package(CUDAToolkit) took by itself after an earlier refusal would count as a pin.
  _cuda_arch_auto_noted(before cache_before_package)
  if(before)
    get_cmake_property(names CACHE_VARIABLES)
    list(FILTER names INCLUDE REGEX "^(_cmake_)?CUDAToolkit_|^CUDA_(CUDART$|.*_LIBRARY$|TOOLKIT_)")
    list(REMOVE_ITEM names ${before})
    foreach(name IN LISTS names)
      unset(${name} CACHE)
    endforeach()
  endif()
  if(occasion STREQUAL "identify")
    # Other languages of this project() are identified by now, but not tested. This has CMake start on them afresh.
    unset(CMAKE_PLATFORM_INFO_INITIALIZED CACHE)
  endif()
endfunction()
