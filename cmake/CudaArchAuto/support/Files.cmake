# Small operations on files and paths.
_cuda_arch_auto_use(support/Record)

# The directory for this build tree's own files. A script sets CMAKE_BINARY_DIR to move it.
function(_cuda_arch_auto_work_directory out)
  set(directory "${CMAKE_BINARY_DIR}/CMakeFiles/CudaArchAuto")
  file(MAKE_DIRECTORY "${directory}")
  set(${out} "${directory}" PARENT_SCOPE)
endfunction()

# Where shadows of toolkits go. CMake ignores a compiler's library directory below CMakeFiles/.
function(_cuda_arch_auto_shadows_directory out)
  set(${out} "${CMAKE_BINARY_DIR}/cuda-arch-auto-toolkits" PARENT_SCOPE)
endfunction()

# What matches the <pattern>s under <directory>, whose own name is never read as a pattern.
# The highest version comes first within each pattern.
function(_cuda_arch_auto_glob out directory)
  string(REGEX REPLACE "([][*?])" "[\\1]" literal "${directory}")
  string(REPLACE "[]]" "]" literal "${literal}")
  set(all "")
  foreach(pattern IN LISTS ARGN)
    file(GLOB found "${literal}/${pattern}")
    if(found MATCHES "[][]")
      # A lone bracket, as in /usr/bin/[, would join all the items after it.
      string(REGEX REPLACE ";[^;]*[][][^;/]*;" ";" found ";${found};")
    endif()
    list(SORT found COMPARE NATURAL ORDER DESCENDING)
    list(APPEND all ${found})
  endforeach()
  set(${out} "${all}" PARENT_SCOPE)
endfunction()

# The first <directory>/<name> that exists, directories first; empty if there is none.
function(_cuda_arch_auto_first_file out directories)
  set(${out} "" PARENT_SCOPE)
  foreach(directory IN LISTS directories)
    foreach(name IN LISTS ARGN)
      if(NOT directory STREQUAL "" AND EXISTS "${directory}/${name}")
        set(${out} "${directory}/${name}" PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
endfunction()

# The directory that CMake is run in, which it has no variable for. PWD is right only under a shell.
function(_cuda_arch_auto_current_directory out)
  set(directory "$ENV{PWD}")
  if(EXISTS /proc/self/cwd)
    get_filename_component(directory /proc/self/cwd REALPATH)
  endif()
  set(${out} "${directory}" PARENT_SCOPE)
endfunction()

# The <path> that a user typed, as a full one. "~" is the home directory. A relative path starts at
# the directory that CMake is run in, or was first run in, if it exists there; else at the top of
# the sources.
function(_cuda_arch_auto_absolute out path)
  string(STRIP "${path}" path)
  string(REGEX REPLACE "^\"(.*)\"$" "\\1" path "${path}")
  if(path MATCHES "^~(/.*)?$" AND DEFINED ENV{HOME})
    set(path "$ENV{HOME}${CMAKE_MATCH_1}")
  endif()
  set(base "${CMAKE_SOURCE_DIR}")
  if(NOT IS_ABSOLUTE "${path}")
    _cuda_arch_auto_current_directory(current)
    foreach(directory IN ITEMS "$CACHE{_CUDA_ARCH_AUTO_FIRST_RUN_IN}" "${current}")
      if(IS_ABSOLUTE "${directory}" AND EXISTS "${directory}/${path}")
        set(base "${directory}")
      endif()
    endforeach()
  endif()
  get_filename_component(path "${path}" ABSOLUTE BASE_DIR "${base}")
  set(${out} "${path}" PARENT_SCOPE)
endfunction()

# The directories on PATH.
function(_cuda_arch_auto_path_directories out)
  file(TO_CMAKE_PATH "$ENV{PATH}" directories)
  list(FILTER directories INCLUDE REGEX "^(/|[A-Za-z]:)")
  list(REMOVE_DUPLICATES directories)
  set(${out} "${directories}" PARENT_SCOPE)
endfunction()

# <program> as a full path, looked up on PATH if it is a bare name; empty if it does not exist.
function(_cuda_arch_auto_program out program)
  if(program MATCHES "[/\\]")
    _cuda_arch_auto_absolute(program "${program}")
    if(NOT EXISTS "${program}")
      set(program "")
    endif()
  elseif(NOT program STREQUAL "")
    _cuda_arch_auto_path_directories(directories)
    _cuda_arch_auto_first_file(program "${directories}" "${program}.exe" "${program}")
  endif()
  set(${out} "${program}" PARENT_SCOPE)
endfunction()

# Text that changes when one of the files or directories is replaced or edited. Small files, such
# as wrapper scripts, are hashed, since an edit can keep both their size and their second.
function(_cuda_arch_auto_stamp out)
  set(stamp "")
  foreach(path IN LISTS ARGN)
    _cuda_arch_auto_clear(real time size hash)
    if(EXISTS "${path}")
      get_filename_component(real "${path}" REALPATH)
      file(TIMESTAMP "${real}" time "%s" UTC)
      if(NOT IS_DIRECTORY "${real}")
        file(SIZE "${real}" size)
        if(size LESS 32768)
          file(SHA1 "${real}" hash)
        endif()
      endif()
    endif()
    string(APPEND stamp "${path} ${real} ${time} ${size} ${hash}\n")
  endforeach()
  set(${out} "${stamp}" PARENT_SCOPE)
endfunction()

# Gives <path> the <content> in one step, and leaves it untouched if it has it already.
function(_cuda_arch_auto_write path content)
  if(EXISTS "${path}")
    file(READ "${path}" present)
    if(present STREQUAL content)
      return()
    endif()
  endif()
  string(RANDOM LENGTH 12 unique)
  file(WRITE "${path}.${unique}" "${content}")
  # file(WRITE) does not notice a full disk.
  file(SIZE "${path}.${unique}" written)
  string(LENGTH "${content}" length)
  if(written LESS length)
    file(REMOVE "${path}.${unique}")
    message(FATAL_ERROR "CudaArchAuto: cannot write ${path}. Is the disk full?")
  endif()
  file(RENAME "${path}.${unique}" "${path}")
endfunction()

# Runs a command in <directory>, and gives its output if it fails.
function(_cuda_arch_auto_run error_out directory)
  execute_process(
    COMMAND ${ARGN}
    WORKING_DIRECTORY "${directory}"
    RESULT_VARIABLE status
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
    TIMEOUT 900
  )
  set(${error_out} "" PARENT_SCOPE)
  if(NOT status EQUAL 0)
    set(${error_out} "${output}\nexit status ${status}" PARENT_SCOPE)
  endif()
endfunction()
