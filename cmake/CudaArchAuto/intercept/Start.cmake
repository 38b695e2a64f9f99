# What include(CudaArchAuto) does: it notes who included the modules, and arranges to get control
# when the project enables CUDA, looks for the toolkit, makes a target, and is done.
_cuda_arch_auto_use(apply/Apply apply/Current intercept/EnableLanguage intercept/FindPackage intercept/GuardTree)
_cuda_arch_auto_use(intercept/ListEntry intercept/WatchList support)

function(_cuda_arch_auto_on_include)
  get_cmake_property(is_trial IN_TRY_COMPILE)
  if(is_trial OR CMAKE_SCRIPT_MODE_FILE)
    return()
  endif()
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../Version.cmake")
  set(CUDA_ARCH_AUTO_VERSION ${CUDA_ARCH_AUTO_VERSION} PARENT_SCOPE)
  if(CMAKE_CURRENT_BINARY_DIR STREQUAL CMAKE_BINARY_DIR)
    _cuda_arch_auto_note(is_top_level TRUE)
  endif()
  _cuda_arch_auto_role_of_includer(role)
  set_property(DIRECTORY PROPERTY _cuda_arch_auto_role ${role})

  _cuda_arch_auto_is_first(is_first started)
  if(is_first)
    _cuda_arch_auto_note_users_list()
    _cuda_arch_auto_guard_tree()
    foreach(name IN ITEMS SYSTEM_SPECIFIC_INITIALIZE SYSTEM_SPECIFIC_INFORMATION CUDA_INFORMATION)
      variable_watch(CMAKE_${name}_LOADED _cuda_arch_auto_on_enabling)
    endforeach()
    variable_watch(CMAKE_PLATFORM_INFO_DIR _cuda_arch_auto_on_enabling)
    variable_watch(CMAKE_FIND_PACKAGE_NAME _cuda_arch_auto_on_find_package)
    variable_watch(CMAKE_CUDA_ARCHITECTURES _cuda_arch_auto_on_list)
    variable_watch(cuda_arch_ptx _cuda_arch_auto_on_select_flags)
    _cuda_arch_auto_use(intercept/CheckLanguage)
    get_cmake_property(languages ENABLED_LANGUAGES)
    _cuda_arch_auto_note(languages_before ${languages})
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _cuda_arch_auto_go_last)
  endif()

  if(CMAKE_CUDA_COMPILER_LOADED)
    _cuda_arch_auto_apply(results enabled)
    _cuda_arch_auto_publish(results)
  elseif(role STREQUAL "guest")
    _cuda_arch_auto_note(is_enabling TRUE) # The first project() may be under way.
  endif()
endfunction()

# `guest` if the modules are being read because of a toolchain file or a CMAKE_PROJECT_*INCLUDE*
# variable, and the project has not included them by itself; else `author`.
function(_cuda_arch_auto_role_of_includer out)
  _cuda_arch_auto_role(earlier "${CMAKE_CURRENT_BINARY_DIR}")
  get_directory_property(stack LISTFILE_STACK)
  set(role author)
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^CMAKE_(TOOLCHAIN_FILE|PROJECT_.*INCLUDE(S|_BEFORE)?)$")
  foreach(name IN LISTS names)
    foreach(path IN LISTS ${name})
      get_filename_component(stem "${path}" NAME_WE) # It may be relative, or a module's name.
      string(FIND "${stack}" "/${stem}." at)
      # CMake reads TOP_LEVEL_INCLUDES once, so a second reading is the project's own.
      if(at GREATER -1 AND NOT earlier STREQUAL "author" AND NOT (earlier AND name MATCHES "TOP_LEVEL"))
        set(role guest)
      endif()
    endforeach()
  endforeach()
  set(${out} ${role} PARENT_SCOPE)
endfunction()

# Lets the project's own deferred calls run first.
function(_cuda_arch_auto_go_last)
  _cuda_arch_auto_use(apply/EndOfConfigure)
  cmake_language(DEFER CALL _cuda_arch_auto_end_of_configure)
endfunction()
