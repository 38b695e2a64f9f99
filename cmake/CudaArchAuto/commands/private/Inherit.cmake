# Makes an object library compile its files as another target would.
_cuda_arch_auto_use(apply/end/Survey)

# Gives the object library <subset> the settings of <target>.
function(_cuda_arch_auto_inherit subset target)
  # As expressions, these bring along the usage requirements of what the target links.
  foreach(property IN ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
    set_property(TARGET ${subset} PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
  endforeach()
  # The other properties that bear on compiling its sources are copied.
  _cuda_arch_auto_property(sources TARGET ${subset} SOURCES)
  set(prefixes "CUDA_\\0")
  list(FILTER sources EXCLUDE REGEX "\\.cu$")
  if(sources)
    string(APPEND prefixes ";CXX_\\0;C_\\0")
  endif()
  # gersemi: off
  set(names STANDARD STANDARD_REQUIRED EXTENSIONS VISIBILITY_PRESET COMPILER_LAUNCHER)
  list(TRANSFORM names REPLACE ".+" "${prefixes}")
  string(TOUPPER "${CMAKE_CONFIGURATION_TYPES};${CMAKE_BUILD_TYPE}" configurations)
  list(TRANSFORM configurations REPLACE ".+" "INTERPROCEDURAL_OPTIMIZATION_\\0")
  set(properties ${names} ${configurations}
    COMPILE_FLAGS COMPILE_WARNING_AS_ERROR CUDA_RUNTIME_LIBRARY CUDA_SEPARABLE_COMPILATION
    EXPORT_COMPILE_COMMANDS FOLDER INTERPROCEDURAL_OPTIMIZATION JOB_POOL_COMPILE
    MSVC_DEBUG_INFORMATION_FORMAT MSVC_RUNTIME_LIBRARY NO_SYSTEM_FROM_IMPORTED
    POSITION_INDEPENDENT_CODE VISIBILITY_INLINES_HIDDEN)
  # gersemi: on
  foreach(property IN LISTS properties)
    _cuda_arch_auto_property(value TARGET ${target} ${property})
    set_property(TARGET ${subset} PROPERTY ${property} ${value})
  endforeach()
  _cuda_arch_auto_property(type TARGET ${target} TYPE)
  _cuda_arch_auto_property(exports TARGET ${target} ENABLE_EXPORTS)
  if(type MATCHES "^(SHARED|MODULE)_LIBRARY$" OR exports)
    get_target_property(symbol ${target} DEFINE_SYMBOL)
    if(symbol STREQUAL "symbol-NOTFOUND")
      string(MAKE_C_IDENTIFIER "${target}_EXPORTS" symbol)
    endif()
    set_property(TARGET ${subset} APPEND PROPERTY COMPILE_DEFINITIONS ${symbol})
  endif()
  _cuda_arch_auto_inherit_order(${subset} ${target})
endfunction()

# Makes <subset> wait for whatever generates the headers of <target>.
function(_cuda_arch_auto_inherit_order subset target)
  _cuda_arch_auto_property(dependencies TARGET ${target} MANUALLY_ADDED_DEPENDENCIES)
  _cuda_arch_auto_property(target_directory TARGET ${target} BINARY_DIR)
  _cuda_arch_auto_property(subset_directory TARGET ${subset} BINARY_DIR)
  _cuda_arch_auto_linked(linked ${target} LINK)
  # Names of files and of imported targets mean the same only in the same directory.
  if(target_directory STREQUAL subset_directory)
    _cuda_arch_auto_property(headers TARGET ${target} SOURCES)
    list(FILTER headers INCLUDE REGEX "^[^$]*\\.(h|hh|hpp|hxx|cuh|inc|inl)$")
    set_property(TARGET ${subset} APPEND PROPERTY SOURCES ${headers})
  endif()
  if(target IN_LIST linked)
    # CMake allows a cycle among static libraries only.
  elseif(target_directory STREQUAL subset_directory)
    # This also keeps system includes so, and brings position independence that a library asks for.
    _cuda_arch_auto_property(links TARGET ${target} LINK_LIBRARIES)
    set_property(TARGET ${subset} PROPERTY LINK_LIBRARIES "${links}")
  else()
    foreach(item IN LISTS linked)
      if(TARGET "${item}")
        list(APPEND dependencies ${item})
      endif()
    endforeach()
  endif()
  if(dependencies)
    add_dependencies(${subset} ${dependencies})
  endif()
endfunction()
