# Files that took time to make, kept in the build tree and in the user's cache directory.
# An entry is the file <key>.<hash of its content>, so that a damaged one shows. Only successes are
# kept.
_cuda_arch_auto_use(gather/settings/Inputs support/Files support/Messages support/Record)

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

# The sound file for <key> in <directory>; empty if there is none.
function(_cuda_arch_auto_sound_file out directory key)
  set(${out} "" PARENT_SCOPE)
  _cuda_arch_auto_glob(files "${directory}" "${key}.*")
  foreach(file IN LISTS files)
    if(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}")
      file(SHA1 "${file}" hash)
      if(file STREQUAL "${directory}/${key}.${hash}")
        set(${out} "${file}" PARENT_SCOPE)
      endif()
    endif()
  endforeach()
endfunction()

# Makes <file> the one entry for <key> in <directory>, if the disk allows. Of all that file() can
# do, only a link, or a copy in its place, may fail without ending the configure.
function(_cuda_arch_auto_store directory key file)
  file(SHA1 "${file}" hash)
  string(RANDOM LENGTH 12 unique)
  set(draft "${directory}/${unique}.draft")
  set(others "")
  file(CREATE_LINK "${file}" "${draft}" COPY_ON_ERROR RESULT status)
  if(status EQUAL 0)
    _cuda_arch_auto_glob(others "${directory}" "${key}.*")
    list(REMOVE_ITEM others "${directory}/${key}.${hash}")
    file(RENAME "${draft}" "${directory}/${key}.${hash}")
  endif()
  file(REMOVE "${draft}" ${others})
endfunction()

# The file kept under <key>; empty if there is none. It lies in the build tree.
function(_cuda_arch_auto_cache_find out key)
  _cuda_arch_auto_work_directory(work)
  _cuda_arch_auto_sound_file(file "${work}/cache" ${key})
  if(file STREQUAL "")
    _cuda_arch_auto_user_cache(cache)
    if(NOT cache STREQUAL "")
      _cuda_arch_auto_sound_file(shared "${cache}/facts" ${key})
      if(NOT shared STREQUAL "")
        get_filename_component(name "${shared}" NAME)
        file(REMOVE "${work}/cache/${name}")
        file(COPY "${shared}" DESTINATION "${work}/cache" NO_SOURCE_PERMISSIONS)
        _cuda_arch_auto_sound_file(file "${work}/cache" ${key})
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

# Moves <file> into the cache, under <key>.
function(_cuda_arch_auto_cache_add key file)
  _cuda_arch_auto_work_directory(work)
  file(MAKE_DIRECTORY "${work}/cache")
  get_filename_component(name "${file}" NAME)
  file(COPY "${file}" DESTINATION "${work}/scratch" FILE_PERMISSIONS OWNER_READ OWNER_WRITE)
  _cuda_arch_auto_store("${work}/cache" ${key} "${file}")
  _cuda_arch_auto_user_cache(cache)
  if(NOT cache STREQUAL "")
    # A file of its own, so that those who may write to this build tree cannot change it.
    _cuda_arch_auto_store("${cache}/facts" ${key} "${work}/scratch/${name}")
    _cuda_arch_auto_prune("${cache}/facts")
  endif()
  file(REMOVE "${file}" "${work}/scratch/${name}")
endfunction()

function(_cuda_arch_auto_cache_add_text key text)
  _cuda_arch_auto_work_directory(work)
  _cuda_arch_auto_write("${work}/entry.txt" "${text}")
  _cuda_arch_auto_cache_add(${key} "${work}/entry.txt")
endfunction()

# Past 600 entries, drops those made over a week ago. Keys go out of use at every reboot and
# upgrade.
function(_cuda_arch_auto_prune directory)
  _cuda_arch_auto_glob(entries "${directory}" "*")
  list(FILTER entries INCLUDE REGEX "/([0-9a-f]+\\.[0-9a-f]+|[A-Za-z0-9]+\\.draft)$")
  list(LENGTH entries count)
  if(count GREATER 600)
    string(TIMESTAMP now "%s" UTC)
    math(EXPR limit "${now} - 7 * 24 * 3600")
    foreach(entry IN LISTS entries)
      file(TIMESTAMP "${entry}" time "%s" UTC)
      if(time LESS limit)
        file(REMOVE "${entry}")
      endif()
    endforeach()
  endif()
endfunction()
