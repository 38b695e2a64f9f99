# Running other programs.

# execute_process with these arguments, explained in the verbose log. The record has the exit
# `status`, which is a list for a pipeline, and what was printed as `output` and as `errors`.
function(_cuda_arch_auto_execute record)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "")
  # The value of a macro or an environment variable may be a secret.
  string(REGEX REPLACE "([A-Z_][A-Z0-9_]*|-D[^;=]+)=[^;]+" "\\1=..." shown "${ARGN}")
  string(REGEX REPLACE "^COMMAND;|;(WORKING_DIRECTORY|TIMEOUT|ECHO_[A-Z_]+);.*" "" shown "${shown}")
  string(REPLACE ";COMMAND;" " | " shown "${shown}")
  string(REPLACE ";" " " shown "${shown}")
  _cuda_arch_auto_explain("running ${shown}")
  _cuda_arch_auto_clear(status output errors)
  execute_process(${arg_UNPARSED_ARGUMENTS} RESULTS_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE errors)
  _cuda_arch_auto_return(${record} status output errors)
endfunction()

# Runs a command in <directory>, and gives its output if it fails.
function(_cuda_arch_auto_run error_out directory)
  _cuda_arch_auto_execute(ran COMMAND ${ARGN} WORKING_DIRECTORY "${directory}" TIMEOUT 900)
  set(${error_out} "" PARENT_SCOPE)
  if(NOT ran.status EQUAL 0)
    set(${error_out} "${ran.output}${ran.errors}\nexit status ${ran.status}" PARENT_SCOPE)
  endif()
endfunction()
