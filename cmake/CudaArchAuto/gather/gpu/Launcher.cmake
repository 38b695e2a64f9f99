# Reaching GPUs through CUDA_ARCH_AUTO_LAUNCHER, a command prefix such as `srun --gres=gpu:1`.
_cuda_arch_auto_use(
  gather/settings/Inputs support/Files support/Messages support/Process support/Record support/Text
)

# The record has the `launcher` as quoted words for sh (empty if there is none), the `queue_timeout`,
# a directory that is `shared` with the node, and a `refusal` if an input is bad.
function(_cuda_arch_auto_launcher record)
  _cuda_arch_auto_input(words LAUNCHER)
  string(REGEX REPLACE "[\r\n]" " " words "${words}")
  # A lone bracket would join the items of a list, so control characters stand in for brackets.
  string(ASCII 1 open)
  string(ASCII 2 close)
  string(REGEX MATCH "^[^;]+" first "${words};")
  string(REPLACE "[" "${open}" words "${words}")
  string(REPLACE "]" "${close}" words "${words}")
  if(first MATCHES "[ \t]" AND NOT EXISTS "${first}")
    separate_arguments(words UNIX_COMMAND "${words}")
  endif()
  _cuda_arch_auto_clear(launcher refusal)
  foreach(word IN LISTS words)
    string(REPLACE "${open}" "[" word "${word}")
    string(REPLACE "${close}" "]" word "${word}")
    # Jobs start in other directories, so a file such as image.sif gets its full path.
    _cuda_arch_auto_absolute(path "${word}")
    if(word MATCHES "^[^/].*[./]" AND EXISTS "${path}" AND NOT IS_DIRECTORY "${path}")
      set(word "${path}")
    endif()
    string(REPLACE "'" "'\\''" word "${word}")
    string(APPEND launcher " '${word}'")
  endforeach()
  string(STRIP "${launcher}" launcher)

  _cuda_arch_auto_input(queue_timeout QUEUE_TIMEOUT)
  if(queue_timeout STREQUAL "")
    set(queue_timeout 600)
  elseif(NOT queue_timeout MATCHES "^[1-9][0-9]*$" OR queue_timeout GREATER 999999)
    set(refusal "CUDA_ARCH_AUTO_QUEUE_TIMEOUT takes seconds, from 1 to 999999.\n  ${queue_timeout}")
  endif()
  _cuda_arch_auto_work_directory(shared)
  _cuda_arch_auto_return(${record} launcher queue_timeout shared refusal)
endfunction()

# <launcher>, or nothing if it is a plain srun and this process is already in a job with GPUs.
function(_cuda_arch_auto_launcher_here out launcher)
  set(plain_srun "^'([^']*/)?srun'( '-[^'=]*' '[^-'][^']*'| '-[^']*')*$")
  if(NOT "$ENV{SLURM_JOB_GPUS}$ENV{SLURM_STEP_GPUS}" STREQUAL "")
    if(launcher MATCHES "${plain_srun}" AND NOT launcher MATCHES "'--container")
      set(launcher "")
    endif()
  endif()
  set(${out} "${launcher}" PARENT_SCOPE)
endfunction()

# Runs the probe of <route> as a job, with the kernel <image> and its <capability>... if there is
# one. The record is that of _cuda_arch_auto_execute, with a `refusal` if the launcher failed.
function(_cuda_arch_auto_queue_probe record route purpose image)
  _cuda_arch_auto_unpack(${route})
  string(REGEX REPLACE "'([^' ]+)'" "\\1" shown "${launcher}")
  _cuda_arch_auto_say("waiting up to ${queue_timeout} s to ${purpose} through ${shown}")
  # The name is new, so that a node with a directory of its own at that path is found out.
  string(RANDOM LENGTH 8 unique)
  set(directory "${shared}/job-${unique}")
  file(COPY "${probe}" ${image} DESTINATION "${directory}")
  get_filename_component(probe "${probe}" NAME)
  get_filename_component(image "${image}" NAME)
  math(EXPR limit "${queue_timeout} + ${timeout} + 120")
  set(ENV{_CUDA_ARCH_AUTO_LAUNCHER} "${launcher}")
  set(job "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/launch.sh" ${queue_timeout} "${directory}/${probe}")
  set(
    options
    WORKING_DIRECTORY
    "${directory}"
    TIMEOUT
    ${limit}
    ECHO_ERROR_VARIABLE
  )
  _cuda_arch_auto_execute(ran COMMAND sh ${job} ${timeout} ${image} ${ARGN} ${options})
  unset(ENV{_CUDA_ARCH_AUTO_LAUNCHER})
  file(REMOVE_RECURSE "${directory}")
  set(ran.refusal "")
  if(NOT ran.status MATCHES "^(0|124)$")
    string(STRIP "${ran.errors}" words)
    if(ran.status MATCHES "^[0-9]+$" OR words STREQUAL "")
      _cuda_arch_auto_add_line(words "The job ended with status ${ran.status}.")
    endif()
    set(ran.refusal "cannot ${purpose} through CUDA_ARCH_AUTO_LAUNCHER.\n  ${shown}\n${words}")
  endif()
  list(APPEND ran.fields refusal)
  _cuda_arch_auto_pass_on(${record} ran)
endfunction()
