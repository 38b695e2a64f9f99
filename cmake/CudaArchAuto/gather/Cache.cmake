# Files that took time to make, kept in the build tree and in the user's cache directory.
# An entry is <key>/<hash of its content>, so that a damaged one shows. Only successes are kept.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/../support/Files.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../support/Messages.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Inputs.cmake")

# The directory that CUDA_ARCH_AUTO_CACHE_DIR or the platform names; empty if there is none.
function(_cuda_arch_auto_named_cache out)
  _cuda_arch_auto_input(directory CACHE_DIR)
  string(TOUPPER "${directory}" upper)
  if(upper MATCHES "^(OFF|FALSE|NO|N|0)$")
    set(directory "")
  elseif(NOT upper MATCHES "^(ON|TRUE|YES|Y|1)?$")
    _cuda_arch_auto_absolute(directory "${directory}")
  elseif(CMAKE_HOST_WIN32 AND IS_ABSOLUTE "$ENV{LOCALAPPDATA}")
    _cuda_arch_auto_absolute(directory "$ENV{LOCALAPPDATA}/cuda-arch-auto")
  elseif("$ENV{XDG_CACHE_HOME}" MATCHES "^/")
    set(directory "$ENV{XDG_CACHE_HOME}/cuda-arch-auto")
  elseif("$ENV{HOME}" MATCHES "^/")
    set(directory "$ENV{HOME}/.cache/cuda-arch-auto")
  else()
    set(directory "")
  endif()
  set(${out} "${directory}" PARENT_SCOPE)
endfunction()

# The user's cache directory, made if need be. Empty if there is none, or if other users could put
# programs in it.
function(_cuda_arch_auto_user_cache out)
  _cuda_arch_auto_named_cache(directory)
  string(SHA1 key "${directory}")
  _cuda_arch_auto_recall(checked "cache.${key}")
  if(checked.fields)
    set(directory "${checked.directory}")
  elseif(NOT directory STREQUAL "" AND NOT CMAKE_HOST_WIN32)
    execute_process(
      COMMAND /bin/sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/private_directory.sh" "${directory}"
      RESULT_VARIABLE status
      OUTPUT_VARIABLE open_path
      OUTPUT_STRIP_TRAILING_WHITESPACE
      ERROR_QUIET
    )
    if(NOT open_path STREQUAL "")
      _cuda_arch_auto_say("the cache is not used, since other users can write to ${open_path}")
    endif()
    if(NOT status EQUAL 0 OR NOT open_path STREQUAL "")
      set(directory "")
    endif()
    set(checked.directory "${directory}")
    set(checked.fields directory)
    _cuda_arch_auto_remember("cache.${key}" checked)
  endif()
  set(${out} "${directory}" PARENT_SCOPE)
endfunction()

# A key for <facts> on this machine, as it is set up now. A home directory can be shared by unlike
# machines, and the loader's cache changes whenever a library package does.
function(_cuda_arch_auto_cache_key out facts)
  cmake_host_system_information(RESULT host QUERY HOSTNAME OS_PLATFORM OS_RELEASE)
  _cuda_arch_auto_stamp(libraries /etc/ld.so.cache)
  set(
    names
    PATH
    LD_LIBRARY_PATH
    LD_PRELOAD
    LIBRARY_PATH
    CPATH
    INCLUDE
    LIB
    NVCC_PREPEND_FLAGS
  )
  list(APPEND names NVCC_APPEND_FLAGS CUDA_VISIBLE_DEVICES CUDA_FORCE_PTX_JIT CUDA_DISABLE_PTX_JIT)
  if(EXISTS /proc/self/environ)
    file(STRINGS /proc/self/environ lines REGEX "^[A-Z0-9_]+=")
    string(REGEX MATCHALL ";[A-Z0-9_]+=" more ";${lines}")
    string(REPLACE "=" "" more "${more}")
    list(
      FILTER more
      INCLUDE
      REGEX "CUDA|GPU|PATH$|FLAGS$|^(_*NV|LD_|GCC|CCACHE|CMAKE_|INCLUDES|LIBRARIES)"
    )
    list(FILTER more EXCLUDE REGEX "^(CUDA_ARCH_AUTO_|CUDAARCHS|MA?K?E?FLAGS)")
    list(APPEND names ${more})
    list(REMOVE_DUPLICATES names)
    list(SORT names)
  endif()
  foreach(name IN LISTS names)
    string(APPEND facts "\n${name}=$ENV{${name}}")
  endforeach()
  string(SHA1 key "${host}\n${libraries}\n${facts}")
  set(${out} ${key} PARENT_SCOPE)
endfunction()

# The sound file in the directory <entry>; empty if there is none.
function(_cuda_arch_auto_sound_file out entry)
  set(${out} "" PARENT_SCOPE)
  _cuda_arch_auto_glob(files "${entry}" "*")
  foreach(file IN LISTS files)
    if(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}")
      file(SHA1 "${file}" hash)
      if(file STREQUAL "${entry}/${hash}")
        set(${out} "${file}" PARENT_SCOPE)
      endif()
    endif()
  endforeach()
endfunction()

# The file kept under <key>; empty if there is none. It lies in the build tree.
function(_cuda_arch_auto_cache_find out key)
  _cuda_arch_auto_work_directory(work)
  _cuda_arch_auto_sound_file(file "${work}/cache/${key}")
  if(file STREQUAL "")
    _cuda_arch_auto_user_cache(cache)
    if(NOT cache STREQUAL "")
      _cuda_arch_auto_sound_file(shared "${cache}/facts/${key}")
      if(NOT shared STREQUAL "")
        file(REMOVE_RECURSE "${work}/cache/${key}")
        file(COPY "${shared}" DESTINATION "${work}/cache/${key}" NO_SOURCE_PERMISSIONS)
        _cuda_arch_auto_sound_file(file "${work}/cache/${key}")
      endif()
    endif()
  endif()
  set(${out} "${file}" PARENT_SCOPE)
endfunction()

# The text kept under <key>; empty if there is none, or no key.
function(_cuda_arch_auto_cache_find_text out key)
  _cuda_arch_auto_clear(file text)
  if(key)
    _cuda_arch_auto_cache_find(file ${key})
  endif()
  if(NOT file STREQUAL "")
    file(READ "${file}" text)
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Keeps a copy of <file> under <key>. The user's cache is written by child processes, whose failure
# on a full or read-only disk is not fatal as file()'s would be.
function(_cuda_arch_auto_cache_add key file)
  _cuda_arch_auto_work_directory(work)
  file(SHA1 "${file}" hash)
  file(REMOVE_RECURSE "${work}/cache/${key}")
  file(COPY "${file}" DESTINATION "${work}/cache/${key}")
  get_filename_component(name "${file}" NAME)
  file(RENAME "${work}/cache/${key}/${name}" "${work}/cache/${key}/${hash}")

  _cuda_arch_auto_user_cache(cache)
  if(NOT cache STREQUAL "")
    string(RANDOM LENGTH 12 unique)
    set(draft "${cache}/facts/${key}.${unique}")
    _cuda_arch_auto_attempt(copy_directory "${work}/cache/${key}" "${draft}")
    _cuda_arch_auto_attempt(rename "${draft}" "${cache}/facts/${key}")
    if(EXISTS "${draft}")
      # The entry was there already, perhaps damaged.
      _cuda_arch_auto_attempt(rename "${draft}/${hash}" "${cache}/facts/${key}/${hash}")
      _cuda_arch_auto_attempt(rm -rf "${draft}")
    endif()
    _cuda_arch_auto_prune("${cache}/facts")
  endif()
endfunction()

function(_cuda_arch_auto_cache_add_text key text)
  _cuda_arch_auto_work_directory(work)
  _cuda_arch_auto_write("${work}/entry.txt" "${text}")
  _cuda_arch_auto_cache_add(${key} "${work}/entry.txt")
endfunction()

function(_cuda_arch_auto_attempt)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E ${ARGN} OUTPUT_QUIET ERROR_QUIET)
endfunction()

# Past 600 entries, drops those made over a week ago. Keys go out of use at every reboot and upgrade.
function(_cuda_arch_auto_prune directory)
  _cuda_arch_auto_glob(entries "${directory}" "*")
  list(FILTER entries INCLUDE REGEX "/[0-9a-f]+(\\.[A-Za-z0-9]+)?$")
  list(LENGTH entries count)
  if(count GREATER 600)
    string(TIMESTAMP now "%s" UTC)
    math(EXPR limit "${now} - 7 * 24 * 3600")
    set(old "")
    foreach(entry IN LISTS entries)
      file(TIMESTAMP "${entry}" time "%s" UTC)
      if(time LESS limit)
        list(APPEND old "${entry}")
      endif()
    endforeach()
    _cuda_arch_auto_attempt(rm -rf ${old})
  endif()
endfunction()
