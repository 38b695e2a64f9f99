# What a build tree keeps in its cache from one configure to the next.
_cuda_arch_auto_use(gather/settings/Inputs gather/settings/Settings support/Files)

# Caches a result in such a way that it is never taken for the user's own value.
function(_cuda_arch_auto_cache_result name type value)
  _cuda_arch_auto_result_help(help)
  set(${name} "${value}" CACHE ${type} "${help}" FORCE)
  _cuda_arch_auto_keep(WROTE_${name} "${value}")
endfunction()

# CMake deletes the whole cache when this entry names another compiler than the tree's.
function(_cuda_arch_auto_cache_compiler)
  _cuda_arch_auto_cache_result(CMAKE_CUDA_COMPILER FILEPATH "${CMAKE_CUDA_COMPILER}")
  set_property(GLOBAL PROPERTY __CMAKE_DELETE_CACHE_CHANGE_VARS_ "")
endfunction()

function(_cuda_arch_auto_keep name value)
  string(REGEX REPLACE "[\r\n]" " " value "${value}") # The cache file has one line for each value.
  set(_CUDA_ARCH_AUTO_${name} "${value}" CACHE INTERNAL "")
endfunction()

# Gives <decision> the reasons for which this tree's compilers were first chosen, or refuses it if
# the toolkit is no longer the one that CMake identified.
function(_cuda_arch_auto_check_tree decision)
  if(NOT ${decision}.refusal STREQUAL "" OR ${decision}.settings.pins.tree STREQUAL "")
    return()
  endif()
  set(version "${${decision}.toolkit.full_version}")
  set(known "$CACHE{_CUDA_ARCH_AUTO_TOOLKIT_VERSION}")
  if(${decision}.settings.pins.is_enabled AND known AND NOT known STREQUAL version)
    set(text "this build tree was made with CUDA ${known}, but ${${decision}.toolkit.nvcc}")
    set(${decision}.refusal "${text} is now ${version}.\nConfigure with --fresh." PARENT_SCOPE)
  endif()
  foreach(field IN ITEMS toolkit_why host_why rejected)
    if(DEFINED CACHE{_CUDA_ARCH_AUTO_${field}})
      set(${decision}.${field} "$CACHE{_CUDA_ARCH_AUTO_${field}}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Keeps a refusal from spoiling the next configure.
function(_cuda_arch_auto_protect_tree occasion)
  # What find_package(CUDAToolkit) took by itself after a refusal would pin the next configure.
  get_property(before GLOBAL PROPERTY _cuda_arch_auto.cache_before_package)
  if(before)
    get_cmake_property(names CACHE_VARIABLES)
    list(FILTER names INCLUDE REGEX "^(CUDAToolkit_|CUDA_CUDART$|CUDA_.*_LIBRARY$)")
    list(REMOVE_ITEM names ${before})
    foreach(name IN LISTS names)
      unset(${name} CACHE)
    endforeach()
  endif()
  if(occasion STREQUAL "identify")
    # Other languages of this project() are identified by now, but not tested. This has CMake start
    # on them afresh.
    unset(CMAKE_PLATFORM_INFO_INITIALIZED CACHE)
  elseif(CMAKE_CUDA_COMPILER_LOADED)
    _cuda_arch_auto_cache_compiler()
  endif()
endfunction()

# Records a <decision> that has been applied.
function(_cuda_arch_auto_keep_in_tree decision occasion)
  _cuda_arch_auto_keep_environment()
  if(NOT occasion STREQUAL "package")
    _cuda_arch_auto_keep_compiler(${decision})
  endif()
  _cuda_arch_auto_keep(NVCC "${${decision}.toolkit.nvcc}")
  _cuda_arch_auto_keep(TOOLKIT_VERSION "${${decision}.toolkit.full_version}")
  _cuda_arch_auto_keep(toolkit_why "${${decision}.toolkit_why}")
  _cuda_arch_auto_keep(rejected "${${decision}.rejected}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${${decision}.settings.machine})

  _cuda_arch_auto_is_cmakes_list(is_cmakes)
  if(is_cmakes)
    _cuda_arch_auto_keep(CMAKES_LIST "$CACHE{CMAKE_CUDA_ARCHITECTURES}")
  endif()
  # The first directory to decide speaks for the tree.
  get_property(owner GLOBAL PROPERTY _cuda_arch_auto.owner)
  if(owner AND NOT owner STREQUAL CMAKE_CURRENT_BINARY_DIR)
    return()
  endif()
  set_property(GLOBAL PROPERTY _cuda_arch_auto.owner "${CMAKE_CURRENT_BINARY_DIR}")
  if(${decision}.machine.gpus)
    _cuda_arch_auto_keep(GPUS "${${decision}.machine.gpus}")
  endif()
  if(is_cmakes OR NOT ${decision}.settings.is_hard_coded)
    _cuda_arch_auto_offer(
      CMAKE_CUDA_ARCHITECTURES STRING "${${decision}.architectures}" ${is_cmakes}
    )
  else()
    _cuda_arch_auto_is_our_entry(is_ours CMAKE_CUDA_ARCHITECTURES)
    if(is_ours)
      unset(CMAKE_CUDA_ARCHITECTURES CACHE)
    endif()
  endif()
  _cuda_arch_auto_offer(CUDAToolkit_ROOT PATH "${${decision}.root}" FALSE)
endfunction()

function(_cuda_arch_auto_keep_environment)
  if(NOT DEFINED CACHE{_CUDA_ARCH_AUTO_FIRST_RUN_IN})
    _cuda_arch_auto_current_directory(directory)
    _cuda_arch_auto_keep(FIRST_RUN_IN "${directory}")
  endif()
  get_property(names GLOBAL PROPERTY _cuda_arch_auto.environment)
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    _cuda_arch_auto_environment(value ${name})
    if(name MATCHES "_(MACHINE|SEARCH_PATH)$")
      _cuda_arch_auto_paths(value "${value}")
    endif()
    _cuda_arch_auto_keep(ENV_${name} "${value}")
  endforeach()
endfunction()

function(_cuda_arch_auto_keep_compiler decision)
  # A pin that is repeated, as by a preset, gives way to its shadow each time.
  if(NOT "$CACHE{CMAKE_CUDA_COMPILER}" STREQUAL CMAKE_CUDA_COMPILER)
    _cuda_arch_auto_cache_compiler()
  endif()
  _cuda_arch_auto_keep(host_why "${${decision}.host_why}")
  if(${decision}.settings.pins.is_enabled)
    return()
  endif()
  if(CMAKE_CUDA_HOST_COMPILER)
    _cuda_arch_auto_offer(CMAKE_CUDA_HOST_COMPILER FILEPATH "${CMAKE_CUDA_HOST_COMPILER}" FALSE)
  endif()
  if(NOT ${decision}.settings.pins.arguments STREQUAL "")
    set(
      CMAKE_CUDA_COMPILER_ARG1
      "${${decision}.settings.pins.arguments}"
      CACHE STRING
      "Arguments to CUDA compiler"
    )
  endif()
  string(
    REGEX MATCH "[^;]+"
    launcher
    "${${decision}.settings.pins.launcher};${${decision}.toolkit.launcher}"
  )
  if(launcher AND NOT CMAKE_CUDA_COMPILER_LAUNCHER)
    set(CMAKE_CUDA_COMPILER_LAUNCHER "${launcher}" CACHE STRING "Compiler launcher for CUDA.")
  endif()
endfunction()

# Caches a result, unless the user has an entry of that name or we serve only a sub-project.
function(_cuda_arch_auto_offer name type value is_replaceable)
  _cuda_arch_auto_users_value(own ${name})
  get_property(is_top_level GLOBAL PROPERTY _cuda_arch_auto.is_top_level)
  get_property(present_type CACHE ${name} PROPERTY TYPE)
  if(is_top_level AND (own.cached STREQUAL "" OR is_replaceable))
    _cuda_arch_auto_cache_result(${name} ${type} "${value}")
  elseif(present_type STREQUAL "UNINITIALIZED")
    # Under older policies, giving an entry its type later would drop our normal variable.
    set_property(CACHE ${name} PROPERTY TYPE STRING)
  endif()
endfunction()
