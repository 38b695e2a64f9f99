# Trying a toolkit with a host compiler. This is the slowest step of a first configure, so it runs
# in the background while the driver is asked and the probe kernel is launched.
#
# A <setup> is a record of `compiler`, `root`, `is_clang`, `host`, `options`, the C++ `standard`, the
# compiler's `launcher`, and `cxx` with its `link_flags`. `cxx` is empty unless a mixed link is to
# be proved.
_cuda_arch_auto_use(
  gather/Cache gather/toolkit/HostCompilers gather/toolkit/Layout platform/Platform support/Files
  support/Process support/Record support/Text
)

# A hash of all that compiling with <setup> depends on, apart from the launcher.
function(_cuda_arch_auto_trial_key out setup toolkit)
  get_filename_component(compiler "${${setup}.compiler}" REALPATH)
  string(REGEX REPLACE "[^/]+$" nvcc.profile profile "${${toolkit}.nvcc}")
  _cuda_arch_auto_stamp(
    facts
    "${compiler}" "${${toolkit}.nvcc}" "${profile}" "${${toolkit}.cicc}"
    ${${toolkit}.bin_dirs} ${${toolkit}.include_dirs} ${${toolkit}.library_dirs}
    ${${setup}.host} ${${setup}.cxx}
  )
  _cuda_arch_auto_glob(sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../probe" "*")
  foreach(source IN LISTS sources CMAKE_CURRENT_FUNCTION_LIST_FILE)
    file(SHA1 "${source}" hash)
    string(APPEND facts ${hash})
  endforeach()
  if(${setup}.host)
    # A wrapper can stay the same while the compiler behind it changes.
    _cuda_arch_auto_execute(banner COMMAND "${${setup}.host}" --version TIMEOUT 60)
    string(APPEND facts "${banner.output}")
  endif()
  if(${setup}.root STREQUAL ${toolkit}.root)
    string(APPEND facts "no shadow")
  endif()
  if(${setup}.cxx)
    string(APPEND facts "\n${${setup}.link_flags}")
  endif()
  _cuda_arch_auto_cache_key(key "${facts}\n${${setup}.options}\n${${setup}.standard}")
  set(${out} ${key} PARENT_SCOPE)
endfunction()

# The start of every command that compiles with <setup>.
function(_cuda_arch_auto_compiler_command out setup)
  list(TRANSFORM ${setup}.host PREPEND -ccbin= OUTPUT_VARIABLE flags)
  if(${setup}.is_clang)
    set(flags -x cuda "--cuda-path=${${setup}.root}")
  endif()
  set(${out} "${${setup}.compiler}" ${flags} ${${setup}.options} PARENT_SCOPE)
endfunction()

# Starts the trial with <key>, unless it has passed before or is under way.
function(_cuda_arch_auto_start_trial key setup toolkit)
  set(job.keys ${key})
  if(${setup}.launcher)
    _cuda_arch_auto_stamp(stamp ${${setup}.launcher})
    string(SHA1 with_launcher "${key} ${stamp}")
    list(PREPEND job.keys ${with_launcher})
  endif()
  list(GET job.keys 0 strictest)
  _cuda_arch_auto_cache_find(passed ${strictest})
  _cuda_arch_auto_recall(earlier trial.${key})
  if(earlier.fields OR passed)
    return()
  endif()

  _cuda_arch_auto_trial_command(job.compile ${setup} ${toolkit})
  set(job.command ${${setup}.launcher} ${job.compile})
  _cuda_arch_auto_scratch_directory(job.directory)
  _cuda_arch_auto_platform(platform)
  if(platform.shell)
    set(background "${platform.shell}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/background.sh")
    _cuda_arch_auto_run(ignored "${job.directory}" ${background} start ${job.command})
    set(job.command ${background} wait)
  endif()
  _cuda_arch_auto_library(job.cudart ${toolkit} cudart_static)
  if(NOT job.cudart)
    _cuda_arch_auto_library(job.cudart ${toolkit} cudart)
  endif()
  set(job.fields "host;is_clang;cxx;options;launcher;link_flags")
  foreach(field IN LISTS job.fields)
    set(job.${field} "${${setup}.${field}}")
  endforeach()
  list(APPEND job.fields "keys;compile;command;directory;cudart")
  _cuda_arch_auto_remember(trial.${key} job)
  set_property(GLOBAL APPEND PROPERTY _cuda_arch_auto.trials ${key})
endfunction()

function(_cuda_arch_auto_trial_command out setup toolkit)
  _cuda_arch_auto_compiler_command(command ${setup})
  _cuda_arch_auto_platform(platform)
  if(${setup}.is_clang)
    list(GET ${toolkit}.archs -1 highest)
    list(APPEND command --cuda-gpu-arch=sm_${highest})
  else()
    list(APPEND command -D__CUDA_RUNTIME_H__)
  endif()
  if(${setup}.standard MATCHES "^(14|17|2[0-9])$")
    list(APPEND command -std=c++${CMAKE_MATCH_0} -DTRIAL_STANDARD=${CMAKE_MATCH_0})
  elseif(${toolkit}.version VERSION_LESS 11 AND platform.name STREQUAL "posix")
    if(NOT command MATCHES "-std=")
      list(APPEND command -std=c++11)
    endif()
  endif()
  if(${setup}.cxx)
    list(APPEND command -DWITH_PARTNER)
  endif()
  list(APPEND command -c "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../probe/trial.cu" -o trial.o)
  set(${out} "${command}" PARENT_SCOPE)
endfunction()

# The outcome of the trial with <key>, which has been started. The record has:
#   error                what the compilers printed, if they do not work together
#   is_launchers_fault   whether they do work without the launcher
#   runtime              the libstdc++ that programs need, if it is not the C++ compiler's own
function(_cuda_arch_auto_finish_trial record key)
  _cuda_arch_auto_recall(job trial.${key})
  _cuda_arch_auto_clear(error runtime is_launchers_fault)
  _cuda_arch_auto_platform(platform)
  if(job.fields)
    _cuda_arch_auto_run(error "${job.directory}" ${job.command})
    if(NOT error STREQUAL "" AND job.launcher)
      _cuda_arch_auto_run(alone "${job.directory}" ${job.compile})
      string(COMPARE EQUAL "${alone}" "" is_launchers_fault)
    elseif(error STREQUAL "" AND job.cxx AND platform.name STREQUAL "posix")
      _cuda_arch_auto_mixed_link(mixed job)
      _cuda_arch_auto_unpack(mixed)
    endif()
    if(error STREQUAL "")
      foreach(passed IN LISTS job.keys)
        _cuda_arch_auto_cache_add_text(${passed} "${runtime}\n")
      endforeach()
    endif()
    set(job.fields "")
    _cuda_arch_auto_remember(trial.${key} job)
  else()
    _cuda_arch_auto_cache_find_text(runtime ${key})
    string(STRIP "${runtime}" runtime)
  endif()
  _cuda_arch_auto_return(${record} error is_launchers_fault runtime)
endfunction()

# Finishes any trial that turned out not to be needed, and removes the files of all.
function(_cuda_arch_auto_end_trials)
  get_property(_cuda_arch_auto_started GLOBAL PROPERTY _cuda_arch_auto.trials)
  foreach(key IN LISTS _cuda_arch_auto_started)
    _cuda_arch_auto_finish_trial(ignored ${key})
  endforeach()
  set_property(GLOBAL PROPERTY _cuda_arch_auto.trials "")
  _cuda_arch_auto_work_directory(work)
  file(REMOVE_RECURSE "${work}/scratch")
endfunction()

# A new directory. Its name is not used twice, since a killed configure can leave a compiler
# running.
function(_cuda_arch_auto_scratch_directory out)
  _cuda_arch_auto_work_directory(work)
  string(RANDOM LENGTH 8 unique)
  file(MAKE_DIRECTORY "${work}/scratch/${unique}")
  set(${out} "${work}/scratch/${unique}" PARENT_SCOPE)
endfunction()

# Links the object of the trial <job> with one from the project's C++ compiler, as CMake will link
# the project. The record has the `error` and the `runtime`.
function(_cuda_arch_auto_mixed_link record job)
  _cuda_arch_auto_newer_runtime(runtime "${${job}.host}${${job}.is_clang}" "${${job}.cxx}")
  set(link "${${job}.options}")
  list(FILTER link INCLUDE REGEX "^-D")
  list(PREPEND link "${${job}.cxx}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../probe/partner.cpp")
  list(APPEND link trial.o ${runtime} "${${job}.cudart}" "-ldl;-lrt;-lpthread")
  _cuda_arch_auto_run(error "${${job}.directory}" ${link} ${${job}.link_flags})
  if(NOT error STREQUAL "" AND ${job}.link_flags)
    # The flags may need files that the project has yet to make.
    _cuda_arch_auto_run(error "${${job}.directory}" ${link})
  endif()
  if(NOT error STREQUAL "")
    _cuda_arch_auto_first_error(cause "${error}")
    set(error "error: its code does not link with that of ${${job}.cxx}: ${cause}")
  endif()
  _cuda_arch_auto_return(${record} error runtime)
endfunction()
