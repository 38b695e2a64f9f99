# Trying a toolkit with a host compiler. This is the slowest step of a first configure, so it runs
# in the background while the driver is asked and the probe kernel is launched.
#
# A <setup> is a record of `compiler`, `root`, `is_clang`, `host`, `options`, and `cxx`, which is
# empty unless a mixed link is to be proved.
_cuda_arch_auto_use(
  gather/Cache gather/toolkit/HostCompilers gather/toolkit/Layout support/Files support/Process
  support/Record support/Text
)

# A hash of all that compiling with <setup> depends on. It does not hold a shadow's path, which
# differs between build trees.
function(_cuda_arch_auto_trial_key out setup toolkit)
  string(
    SHA1 name
    "${${setup}.compiler} ${${setup}.root} ${${setup}.host} ${${setup}.cxx} ${${setup}.options}"
  )
  get_property(key GLOBAL PROPERTY _cuda_arch_auto.trial_key.${name})
  if(key)
    set(${out} ${key} PARENT_SCOPE)
    return()
  endif()
  get_filename_component(compiler "${${setup}.compiler}" REALPATH)
  _cuda_arch_auto_stamp(
    facts
    "${compiler}" "${${toolkit}.nvcc}" "${${toolkit}.nvcc}.profile" "${${toolkit}.cicc}"
    ${${toolkit}.bin_dirs} ${${toolkit}.include_dirs} ${${toolkit}.library_dirs}
    ${${setup}.host} ${${setup}.cxx}
  )
  _cuda_arch_auto_glob(sources "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../probe" "*")
  foreach(source IN LISTS sources CMAKE_CURRENT_FUNCTION_LIST_FILE)
    file(SHA1 "${source}" hash)
    string(APPEND facts ${hash})
  endforeach()
  # A wrapper can stay the same while the compiler behind it changes.
  execute_process(COMMAND "${${setup}.host}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
  if(${setup}.root STREQUAL ${toolkit}.root)
    string(APPEND facts "no shadow")
  endif()
  _cuda_arch_auto_cache_key(key "${facts}\n${banner}\n${${setup}.options}")
  set_property(GLOBAL PROPERTY _cuda_arch_auto.trial_key.${name} ${key})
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
  _cuda_arch_auto_recall(job trial.${key})
  _cuda_arch_auto_cache_find(passed ${key})
  if(job.fields OR passed)
    return()
  endif()
  _cuda_arch_auto_compiler_command(job.command ${setup})
  if(${setup}.is_clang)
    list(GET ${toolkit}.archs -1 highest)
    list(APPEND job.command --cuda-gpu-arch=sm_${highest})
  else()
    list(APPEND job.command -D__CUDA_RUNTIME_H__)
  endif()
  if(
    ${toolkit}.version VERSION_LESS 11
    AND NOT CMAKE_HOST_WIN32
    AND NOT job.command MATCHES "-std="
  )
    list(APPEND job.command -std=c++11)
  endif()
  if(${setup}.cxx)
    list(APPEND job.command -DWITH_PARTNER)
  endif()
  list(APPEND job.command -c "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../probe/trial.cu" -o trial.o)

  _cuda_arch_auto_scratch_directory(job.directory)
  if(NOT CMAKE_HOST_WIN32)
    set(background /bin/sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/background.sh")
    execute_process(COMMAND ${background} start ${job.command} WORKING_DIRECTORY "${job.directory}")
    set(job.command ${background} wait)
  endif()
  _cuda_arch_auto_copy(job.toolkit ${toolkit})
  list(TRANSFORM job.toolkit.fields PREPEND toolkit. OUTPUT_VARIABLE job.fields)
  list(APPEND job.fields command directory)
  foreach(field IN ITEMS host is_clang cxx options)
    set(job.setup.${field} "${${setup}.${field}}")
    list(APPEND job.fields setup.${field})
  endforeach()
  _cuda_arch_auto_remember(trial.${key} job)
  set_property(GLOBAL APPEND PROPERTY _cuda_arch_auto.trials ${key})
endfunction()

# The outcome of the trial with <key>, which has been started. The record has:
#   error     what the compilers printed, if they do not work together
#   runtime   the libstdc++ that programs need, if it is not the C++ compiler's own
function(_cuda_arch_auto_finish_trial trial key)
  _cuda_arch_auto_recall(job trial.${key})
  _cuda_arch_auto_clear(error runtime)
  if(job.fields)
    _cuda_arch_auto_run(error "${job.directory}" ${job.command})
    if(error STREQUAL "" AND job.setup.cxx AND NOT CMAKE_HOST_WIN32)
      _cuda_arch_auto_mixed_link(mixed "${job.directory}" job.setup job.toolkit)
      set(error "${mixed.error}")
      set(runtime "${mixed.runtime}")
    endif()
    if(error STREQUAL "")
      _cuda_arch_auto_cache_add_text(${key} "${runtime}\n")
    endif()
    set(job.fields "")
    _cuda_arch_auto_remember(trial.${key} job)
  else()
    _cuda_arch_auto_cache_find_text(runtime ${key})
    string(STRIP "${runtime}" runtime)
  endif()
  _cuda_arch_auto_return(${trial} error runtime)
endfunction()

# Finishes any trial that turned out not to be needed, and removes the files of all.
function(_cuda_arch_auto_end_trials)
  get_property(keys GLOBAL PROPERTY _cuda_arch_auto.trials)
  foreach(key IN LISTS keys)
    _cuda_arch_auto_finish_trial(ignored ${key})
  endforeach()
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

# Links the trial's object in <directory> with one from the project's C++ compiler, as CMake will
# link the project. The record is like that of _cuda_arch_auto_finish_trial.
function(_cuda_arch_auto_mixed_link record directory setup toolkit)
  _cuda_arch_auto_newer_runtime(runtime "${${setup}.host}${${setup}.is_clang}" "${${setup}.cxx}")
  _cuda_arch_auto_library(cudart ${toolkit} cudart_static)
  if(NOT cudart)
    _cuda_arch_auto_library(cudart ${toolkit} cudart)
  endif()
  set(definitions "${${setup}.options}")
  list(FILTER definitions INCLUDE REGEX "^-D")
  _cuda_arch_auto_run(
    error "${directory}"
    "${${setup}.cxx}" ${definitions} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../probe/partner.cpp"
    trial.o ${runtime} "${cudart}" -ldl -lrt -lpthread
  )
  if(NOT error STREQUAL "")
    _cuda_arch_auto_first_error(cause "${error}")
    set(error "error: its code does not link with that of ${${setup}.cxx}: ${cause}")
  endif()
  _cuda_arch_auto_return(${record} error runtime)
endfunction()
