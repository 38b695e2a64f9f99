# Getting control when the project enables CUDA or looks for the toolkit.
#
# CMake loads three modules by name to enable a language, and hooks/ has stand-ins for them that run
# the real ones. That directory is on CMAKE_MODULE_PATH only while CMake looks them up: watches on
# variables that it reads just before and after put it there and take it off. So the project sees no
# change, and can overwrite the path or use every hook variable of CMake for itself.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/../support/Messages.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Current.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Finish.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Identify.cmake")

function(_cuda_arch_auto_on_include)
  get_property(is_trial GLOBAL PROPERTY IN_TRY_COMPILE)
  if(is_trial OR CMAKE_SCRIPT_MODE_FILE)
    return()
  endif()
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../Version.cmake")
  set(CUDA_ARCH_AUTO_VERSION ${CUDA_ARCH_AUTO_VERSION} PARENT_SCOPE)
  if(CMAKE_CURRENT_BINARY_DIR STREQUAL CMAKE_BINARY_DIR)
    set_property(GLOBAL PROPERTY _cuda_arch_auto.is_top_level TRUE)
  endif()

  get_property(is_watching GLOBAL PROPERTY _cuda_arch_auto.is_watching)
  if(NOT is_watching)
    set_property(GLOBAL PROPERTY _cuda_arch_auto.is_watching TRUE)
    variable_watch(CMAKE_SYSTEM_SPECIFIC_INITIALIZE_LOADED _cuda_arch_auto_on_enabling)
    variable_watch(CMAKE_SYSTEM_SPECIFIC_INFORMATION_LOADED _cuda_arch_auto_on_enabling)
    variable_watch(CMAKE_CUDA_INFORMATION_LOADED _cuda_arch_auto_on_enabling)
    variable_watch(CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit _cuda_arch_auto_on_find_package)
    variable_watch(CMAKE_DISABLE_FIND_PACKAGE_CUDA _cuda_arch_auto_on_find_package)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckLanguage.cmake")
  endif()

  if(CMAKE_CUDA_COMPILER_LOADED)
    _cuda_arch_auto_apply_here(enabled)
  elseif(CMAKE_SYSTEM_LOADED AND NOT CMAKE_SYSTEM_SPECIFIC_INFORMATION_LOADED)
    # CMAKE_PROJECT_TOP_LEVEL_INCLUDES: inside the first project(), perhaps past the first watch.
    _cuda_arch_auto_set_hooks(ON)
  endif()
endfunction()

# Puts hooks/ on the module path of the calling function's caller, or takes it off.
macro(_cuda_arch_auto_set_hooks state)
  _cuda_arch_auto_module_path(_path ${state})
  if(_path STREQUAL "$CACHE{CMAKE_MODULE_PATH}")
    unset(CMAKE_MODULE_PATH PARENT_SCOPE)
  else()
    set(CMAKE_MODULE_PATH "${_path}" PARENT_SCOPE)
  endif()
endmacro()

function(_cuda_arch_auto_module_path out with_hooks)
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  set(path "${CMAKE_MODULE_PATH}")
  list(REMOVE_ITEM path "${root}/hooks")
  if(with_hooks)
    list(PREPEND path "${root}/hooks")
  endif()
  set(${out} "${path}" PARENT_SCOPE)
endfunction()

function(_cuda_arch_auto_hooks state)
  _cuda_arch_auto_set_hooks(${state})
endfunction()

function(_cuda_arch_auto_on_enabling variable access)
  if(NOT access MATCHES "READ_ACCESS$")
    return()
  elseif(variable STREQUAL "CMAKE_SYSTEM_SPECIFIC_INFORMATION_LOADED")
    _cuda_arch_auto_set_hooks(OFF)
  elseif(variable STREQUAL "CMAKE_CUDA_INFORMATION_LOADED")
    if(access STREQUAL "UNKNOWN_READ_ACCESS")
      _cuda_arch_auto_set_hooks(ON)
    endif()
  elseif(NOT CMAKE_CUDA_COMPILER_LOADED)
    _cuda_arch_auto_set_hooks(ON)
  endif()
endfunction()

function(_cuda_arch_auto_on_find_package variable access is_disabled)
  if(NOT access MATCHES "READ_ACCESS$" OR is_disabled)
    return()
  endif()
  _cuda_arch_auto_decision_key(key)
  if(NOT key OR NOT CMAKE_CUDA_COMPILER_LOADED)
    _cuda_arch_auto_apply_here(package)
    _cuda_arch_auto_decision_key(key)
  endif()
  if(key)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Package.cmake")
    _cuda_arch_auto_seed_package(${key} ${variable})
  endif()
endfunction()

# Decides, and sets the results in the calling function's caller. See _cuda_arch_auto_apply.
macro(_cuda_arch_auto_apply_here occasion)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Apply.cmake")
  _cuda_arch_auto_apply(results ${occasion})
  _cuda_arch_auto_publish(results)
endmacro()

# Sets the variables of <record> in the calling function's caller.
macro(_cuda_arch_auto_publish record)
  foreach(_name IN LISTS ${record}.fields)
    set(${_name} "${${record}.${_name}}" PARENT_SCOPE)
  endforeach()
endmacro()
