# Files that took time to make, kept in the build tree and in the user's cache directory.
# An entry is the file <key>-<hash of its content>, so that a damaged one shows. Only successes are
# kept, and never a program's raw output, which can hold the environment.
_cuda_arch_auto_use(
  gather/settings/Inputs platform/Platform support/Files support/Messages support/Process
  support/Record
)

# The directory that CUDA_ARCH_AUTO_CACHE_DIR or the platform names; empty if there is none.
function(_cuda_arch_auto_named_cache out)
  _cuda_arch_auto_input(directory CACHE_DIR)
  string(TOUPPER "${directory}" upper)
  if(upper MATCHES "^(OFF|FALSE|NO|N|0)$")
    set(directory "")
  elseif(NOT upper MATCHES "^(ON|TRUE|YES|Y|1)?$")
    _cuda_arch_auto_absolute(directory "${directory}")
  else()
    _cuda_arch_auto_platform(platform)
    string(REGEX REPLACE ".+" "\\0/cuda-arch-auto" directory "${platform.cache_home}")
  endif()
  set(${out} "${directory}" PARENT_SCOPE)
endfunction()

# The user's cache directory, made if need be. Empty if there is none, or if other users could put
# programs in it.
function(_cuda_arch_auto_user_cache out)
  _cuda_arch_auto_named_cache(directory)
  _cuda_arch_auto_private_cache(directory "${directory}")
  set(${out} "${directory}" PARENT_SCOPE)
endfunction()

# The cache <directory>, with its parts made; empty unless it is this user's alone.
function(_cuda_arch_auto_private_cache out directory)
  string(SHA1 key "${directory}")
  _cuda_arch_auto_recall(checked "cache.${key}")
  _cuda_arch_auto_platform(platform)
  if(checked.fields)
    set(directory "${checked.directory}")
  elseif(NOT directory STREQUAL "" AND platform.shell)
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/private_directory.sh")
    _cuda_arch_auto_execute(ran COMMAND "${platform.shell}" "${script}" "${directory}")
    string(STRIP "${ran.output}" open_path)
    if(NOT open_path STREQUAL "")
      _cuda_arch_auto_say("the cache is not used, since other users can write to ${open_path}")
    endif()
    if(NOT ran.status EQUAL 0 OR NOT open_path STREQUAL "")
      set(directory "")
    endif()
  elseif(NOT directory STREQUAL "")
    # Unlike file(MAKE_DIRECTORY), this may fail without ending the configure.
    set(parts "${directory}/facts" "${directory}/toolkits")
    _cuda_arch_auto_execute(ran COMMAND "${CMAKE_COMMAND}" -E make_directory ${parts})
  endif()
  set(checked.directory "${directory}")
  set(checked.fields directory)
  _cuda_arch_auto_remember("cache.${key}" checked)
  set(${out} "${directory}" PARENT_SCOPE)
endfunction()

# Removes what release 0.1.0 kept, under names of the form <key>.<hash>. On Windows it stored the
# whole environment with nvcc's answer.
function(_cuda_arch_auto_drop_raw_entries)
  _cuda_arch_auto_work_directory(work)
  _cuda_arch_auto_named_cache(cache)
  string(REPEAT "[0-9a-f]" 40 hash)
  _cuda_arch_auto_glob(entries "${work}" "cache/${hash}.${hash}" decisions)
  if(NOT cache STREQUAL "")
    _cuda_arch_auto_glob(shared "${cache}" "facts/${hash}.${hash}")
    list(APPEND entries ${shared})
  endif()
  file(REMOVE_RECURSE "${work}/entry.txt" ${entries})
endfunction()

# A key for <facts> on this machine, as it is set up now. A home directory can be shared by unlike
# machines, and the loader's cache changes whenever a library package does.
function(_cuda_arch_auto_cache_key out facts)
  _cuda_arch_auto_recall(setup cache_setup)
  if(NOT setup.fields)
    cmake_host_system_information(RESULT host QUERY HOSTNAME OS_PLATFORM OS_RELEASE)
    _cuda_arch_auto_stamp(setup.machine /etc/ld.so.cache)
    string(APPEND setup.machine "${host}")
    _cuda_arch_auto_variables_that_matter(setup.names)
    set(setup.fields machine names)
    _cuda_arch_auto_remember(cache_setup setup)
  endif()
  foreach(name IN LISTS setup.names)
    string(APPEND facts "\n${name}=$ENV{${name}}") # The project may have changed it since.
  endforeach()
  string(SHA1 key "${setup.machine}\n${facts}")
  set(${out} ${key} PARENT_SCOPE)
endfunction()

# The names of the environment variables that can change what a compiler or the driver does.
function(_cuda_arch_auto_variables_that_matter out)
  set(names "")
  if(EXISTS /proc/self/environ)
    file(STRINGS /proc/self/environ lines REGEX "^[A-Z0-9_]+=")
    string(REGEX MATCHALL ";[A-Z0-9_]+=" names ";${lines}")
    string(REPLACE "=" "" names "${names}")
    set(pattern "CUDA|GPU|PATH$|FLAGS$|^(_*NV|LD_|GCC|CCACHE|CMAKE_|INCLUDES|LIBRARIES)")
    list(FILTER names INCLUDE REGEX "${pattern}")
    list(FILTER names EXCLUDE REGEX "^(CUDA_ARCH_AUTO_|CUDAARCHS|MA?K?E?FLAGS)")
  endif()
  list(
    APPEND names
    PATH
    LD_LIBRARY_PATH
    LD_PRELOAD
    LIBRARY_PATH
    CPATH
    INCLUDE
    LIB
  )
  list(APPEND names NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN)
  list(APPEND names CUDA_VISIBLE_DEVICES CUDA_FORCE_PTX_JIT CUDA_DISABLE_PTX_JIT)
  list(REMOVE_DUPLICATES names)
  list(SORT names)
  set(${out} "${names}" PARENT_SCOPE)
endfunction()

# The sound file for <key> in <directory>; empty if there is none.
function(_cuda_arch_auto_sound_file out directory key)
  set(${out} "" PARENT_SCOPE)
  _cuda_arch_auto_glob(files "${directory}" "${key}-*")
  foreach(file IN LISTS files)
    if(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}")
      file(SHA1 "${file}" hash)
      if(file STREQUAL "${directory}/${key}-${hash}")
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
    _cuda_arch_auto_glob(others "${directory}" "${key}-*")
    list(REMOVE_ITEM others "${directory}/${key}-${hash}")
    file(RENAME "${draft}" "${directory}/${key}-${hash}")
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
  if(NOT file STREQUAL "")
    _cuda_arch_auto_explain("cache hit: ${key}")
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
  list(FILTER entries INCLUDE REGEX "/([0-9a-f]+-[0-9a-f]+|[A-Za-z0-9]+\\.draft)$")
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
