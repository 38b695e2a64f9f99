# How the scripts in this folder talk to the cuda-arch-auto command, which runs them as
#   cmake -DMODULES=<cmake/CudaArchAuto> -DEXCHANGE=<directory> -P <script>
# Each field of the request is a file in that directory, and the reply is JSON. STATUS messages
# reach the user as they come.

include_guard(GLOBAL)

# The modules keep their working files under the build tree.
set(CMAKE_BINARY_DIR "${EXCHANGE}")

function(_cuda_arch_auto_argument out field)
  file(READ "${EXCHANGE}/${field}.request" text)
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# The lines of a field that the command generated, and so holds no semicolons or brackets.
function(_cuda_arch_auto_argument_lines out field)
  file(STRINGS "${EXCHANGE}/${field}.request" lines)
  set(${out} "${lines}" PARENT_SCOPE)
endfunction()

# A JSON array of the messages in <text>. An indented line belongs to the one before, and loses two
# spaces.
function(_cuda_arch_auto_messages_json out text)
  set(items "")
  while(text MATCHES "^\n*([^\n]+(\n [^\n]*)*)(.*)")
    set(text "${CMAKE_MATCH_3}")
    string(REPLACE "\n  " "\n" message "${CMAKE_MATCH_1}")
    _cuda_arch_auto_json_value(item TEXT "${message}")
    string(APPEND items ",${item}")
  endwhile()
  _cuda_arch_auto_json_value(array ITEMS "${items}")
  set(${out} "${array}" PARENT_SCOPE)
endfunction()

# <json> is the whole reply, as support/Json.cmake makes it.
function(_cuda_arch_auto_reply json)
  file(WRITE "${EXCHANGE}/reply.json" "${json}")
endfunction()

# Ends the script if there is a <reason> why the request cannot be answered.
function(_cuda_arch_auto_refuse_if reason)
  if(NOT reason STREQUAL "")
    file(WRITE "${EXCHANGE}/refusal" "${reason}")
    message(FATAL_ERROR "refused")
  endif()
endfunction()
