# CUDA_ARCH_AUTO_FAST_CONFIGURE: reusing CMake's identification of a compiler across build trees.
#
# All that identification leaves behind is CMake<LANG>Compiler.cmake, its variables and some cache
# entries. They are recorded under a key of every input, and put
# back in place of CMake's Determine and Test modules. Whatever cannot be keyed takes the normal
# path.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/../gather/Cache.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../gather/HostPins.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../support/Text.cmake")

# Whether no CMake code of the user's takes part in identification, on a CMake release whose modules
# the tests have compared with and without reuse.
function(_cuda_arch_auto_can_reuse out)
  set(${out} FALSE PARENT_SCOPE)
  if(NOT CMAKE_VERSION MATCHES "^(3\\.20|3\\.25|3\\.31|4\\.4)\\.[0-9]+$")
    return()
  elseif(
    NOT CMAKE_GENERATOR MATCHES "^(Ninja|Unix Makefiles)"
    OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
  )
    return()
  elseif(CMAKE_CROSSCOMPILING OR CMAKE_TOOLCHAIN_FILE OR CMAKE_TRY_COMPILE_PLATFORM_VARIABLES)
    return()
  endif()
  foreach(suffix IN ITEMS "" _C _CXX _CUDA)
    if(CMAKE_USER_MAKE_RULES_OVERRIDE${suffix})
      return()
    endif()
  endforeach()
  foreach(directory IN LISTS CMAKE_MODULE_PATH)
    _cuda_arch_auto_glob(
      own "${directory}" Platform Compiler Internal "CMake*Compiler*" "CMake*Information*"
    )
    if(own)
      return()
    endif()
  endforeach()
  set(${out} TRUE PARENT_SCOPE)
endfunction()

# CMake's variables, but for those that name the project or that an earlier identification left.
function(_cuda_arch_auto_identification_inputs out)
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^CMAKE_")
  list(REMOVE_DUPLICATES names)
  list(
    FILTER names
    EXCLUDE
    REGEX "^CMAKE_(PROJECT_|CURRENT_|PARENT_LIST|MATCH_|MODULE_PATH|PLATFORM_INFO)"
  )
  list(
    FILTER names
    EXCLUDE
    REGEX
      "^CMAKE_(SOURCE|BINARY|HOME|CACHEFILE|FIND_PACKAGE_REDIRECTS)_DIR|_OUTPUT_DIRECTORY|_DEPRECATED$|_INFORMATION_LOADED$"
  )
  foreach(language IN ITEMS C CXX)
    if(CMAKE_${language}_COMPILER_LOADED)
      list(
        FILTER names
        EXCLUDE
        REGEX "^CMAKE_${language}_(COMPILER_(ID_|PRODUCED|LIST|INIT|NAMES)|ABI_|STANDARD_LIBRARY)"
      )
    endif()
  endforeach()
  list(SORT names)
  set(text "")
  foreach(name IN LISTS names)
    if(NOT "${${name}}" STREQUAL "")
      string(APPEND text "${name}=${${name}} $CACHE{${name}}\n")
    endif()
  endforeach()
  _cuda_arch_auto_path_directories(path)
  _cuda_arch_auto_stamp(stamps "${CMAKE_COMMAND}" "${CMAKE_ROOT}/Modules" ${path})
  file(SHA1 "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" own)
  set(${out} "${text}${stamps}${own} $ENV{CC} $ENV{CXX}" PARENT_SCOPE)
endfunction()

# The `program` that CMake is expected to take for <language>, and the `facts` about it.
function(_cuda_arch_auto_expected_compiler record language)
  if(language STREQUAL "CUDA")
    _cuda_arch_auto_current(decision enable_language)
    set(program "${decision.compiler}")
    set(facts "${decision.trial_key} ${CMAKE_CUDA_ARCHITECTURES} ${CMAKE_CUDA_COMPILER_ARG1}")
    string(APPEND facts " ${program} ${decision.machine.status} ${decision.machine.gpus}")
  else()
    set(commands CMAKE_C_COMPILER ENV{CC} cc gcc)
    if(language STREQUAL "CXX")
      set(commands CMAKE_CXX_COMPILER ENV{CXX} c++ g++)
    endif()
    _cuda_arch_auto_first_command(command ${commands})
    set(program "${command.program}")
    get_filename_component(directory "${program}" DIRECTORY)
    _cuda_arch_auto_stamp(facts "${program}" "${directory}")
    execute_process(COMMAND "${program}" -v OUTPUT_VARIABLE banner ERROR_VARIABLE banner)
    string(APPEND facts "${banner}")
  endif()
  _cuda_arch_auto_return(${record} program facts)
endfunction()

# Code that would restore each of CMake's cache entries, as `code.<hash>` for the `hashes`.
function(_cuda_arch_auto_cache_as_code record)
  get_cmake_property(names CACHE_VARIABLES)
  list(FILTER names INCLUDE REGEX "^_?CMAKE_[A-Za-z0-9_-]+$")
  _cuda_arch_auto_clear(hashes fields)
  foreach(name IN LISTS names)
    get_property(type CACHE ${name} PROPERTY TYPE)
    get_property(help CACHE ${name} PROPERTY HELPSTRING)
    get_property(is_advanced CACHE ${name} PROPERTY ADVANCED)
    _cuda_arch_auto_cmake_string(value "$CACHE{${name}}")
    _cuda_arch_auto_cmake_string(help "${help}")
    set(code "set(${name} ${value} CACHE ${type} ${help} FORCE)\n")
    if(is_advanced)
      string(APPEND code "mark_as_advanced(${name})\n")
    endif()
    string(SHA1 hash "${code}")
    set(code.${hash} "${code}")
    list(APPEND hashes ${hash})
    list(APPEND fields code.${hash})
  endforeach()
  _cuda_arch_auto_return(${record} hashes ${fields})
endfunction()

# Code that would restore the variables that CMake still reads in a first configure: from 3.31 on it
# fills in the template once more, and Ninja's generator asks whether an MSVC name is defined.
function(_cuda_arch_auto_variables_as_code out language)
  file(READ "${CMAKE_ROOT}/Modules/CMake${language}Compiler.cmake.in" template)
  string(REGEX MATCHALL "@[A-Za-z0-9_]+@" names "${template}")
  string(REPLACE "@" "" names "${names}")
  set(code "")
  foreach(name IN LISTS names ITEMS MSVC_${language}_ARCHITECTURE_ID)
    if(DEFINED ${name})
      _cuda_arch_auto_cmake_string(value "${${name}}")
      string(APPEND code "set(${name} ${value} PARENT_SCOPE)\n")
    endif()
  endforeach()
  set(${out} "${code}" PARENT_SCOPE)
endfunction()

# Called ahead of CMake's Determine module, with the project's <policies>. Restores an earlier
# identification of <language> if there is one, and otherwise starts to record this one. The
# languages of one project() are keyed in a chain, since each sees what the one before it left.
function(_cuda_arch_auto_reuse_identification out language policies)
  set(${out} FALSE PARENT_SCOPE)
  _cuda_arch_auto_can_reuse(can_reuse)
  if(NOT can_reuse)
    return()
  endif()
  get_property(inputs GLOBAL PROPERTY _cuda_arch_auto.fast.chain)
  if(NOT inputs)
    _cuda_arch_auto_identification_inputs(inputs)
  endif()
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  _cuda_arch_auto_expected_compiler(compiler ${language})
  _cuda_arch_auto_shadows_directory(shadows)
  string(APPEND inputs " ${compiler.facts}")
  if(NOT shadows MATCHES " ")
    # CMake cuts a path at a space, and what is left of it would not be recognised in the record.
    string(REPLACE "${shadows}/" "<shadows>/" inputs "${inputs}")
  endif()
  _cuda_arch_auto_cache_key(state.key "${inputs} ${languages} ${language} ${policies}")
  set_property(GLOBAL PROPERTY _cuda_arch_auto.fast.chain ${state.key})

  _cuda_arch_auto_cache_find_text(code ${state.key})
  set(state.is_reused FALSE)
  if(NOT code STREQUAL "")
    cmake_language(EVAL CODE "${code}")
    _cuda_arch_auto_write(
      "${CMAKE_PLATFORM_INFO_DIR}/CMake${language}Compiler.cmake" "${compiler_file}"
    )
    _cuda_arch_auto_say("reusing an earlier identification of the ${language} compiler")
    set(state.is_reused TRUE)
  endif()
  set(state.program "${compiler.program}")
  set(state.code "")
  set(state.fields key is_reused program code)
  _cuda_arch_auto_remember(fast.${language} state)
  set(${out} ${state.is_reused} PARENT_SCOPE)
endfunction()

# Called on both sides of CMake's Determine and Test modules, to record what they put in the cache.
function(_cuda_arch_auto_record_identification language moment)
  _cuda_arch_auto_recall(state fast.${language})
  if(NOT state.fields)
    return()
  endif()
  _cuda_arch_auto_cache_as_code(entries)
  if(moment STREQUAL "start")
    set_property(GLOBAL PROPERTY _cuda_arch_auto.fast.before "${entries.hashes}")
    return()
  endif()
  get_property(before GLOBAL PROPERTY _cuda_arch_auto.fast.before)
  list(REMOVE_ITEM entries.hashes ${before})
  foreach(hash IN LISTS entries.hashes)
    string(APPEND state.code "${entries.code.${hash}}")
  endforeach()
  _cuda_arch_auto_remember(fast.${language} state)

  get_filename_component(expected "${state.program}" REALPATH)
  get_filename_component(found "${CMAKE_${language}_COMPILER}" REALPATH)
  if(moment STREQUAL "tested" AND CMAKE_${language}_ABI_COMPILED AND found STREQUAL expected)
    file(READ "${CMAKE_PLATFORM_INFO_DIR}/CMake${language}Compiler.cmake" text)
    _cuda_arch_auto_cmake_string(text "${text}")
    _cuda_arch_auto_variables_as_code(variables ${language})
    set(code "${state.code}${variables}set(compiler_file ${text})\n")
    _cuda_arch_auto_shadows_directory(shadows)
    _cuda_arch_auto_cmake_string(shadows "${shadows}")
    string(REGEX REPLACE "^.(.*).$" "\\1" shadows "${shadows}")
    string(REPLACE "${shadows}/" "\${shadows}/" code "${code}")
    _cuda_arch_auto_cache_add_text(${state.key} "${code}")
  endif()
endfunction()
