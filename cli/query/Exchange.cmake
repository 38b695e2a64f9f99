# How the scripts in this folder talk to the cuda-arch-auto command, which runs them as
#   cmake -DMODULES=<cmake/CudaArchAuto> -DEXCHANGE=<directory> -P <script>
# Each field of the request is a file in that directory, and the reply is JSON.
_cuda_arch_auto_use(decide/ArchLists support/Json support/Text)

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

# With one argument, that JSON is the whole reply. With two, it
# adds the member <name> to the open object of the reply or, with no name, an item to the open
# array. A lone bracket as <json> opens another. Appending to the file keeps the time linear.
function(_cuda_arch_auto_reply name)
  if(ARGC EQUAL 1)
    file(WRITE "${EXCHANGE}/reply.json" "${name}")
    return()
  endif()
  set(json "${ARGV1}")
  get_property(lead GLOBAL PROPERTY _cuda_arch_auto.reply_separator)
  if(NOT name STREQUAL "")
    string(APPEND lead "\"${name}\": ")
  endif()
  file(APPEND "${EXCHANGE}/reply.json" "${lead}${json}")
  if(json MATCHES "^[[{]$")
    set_property(GLOBAL PROPERTY _cuda_arch_auto.reply_separator "")
  else()
    set_property(GLOBAL PROPERTY _cuda_arch_auto.reply_separator ",")
  endif()
endfunction()

function(_cuda_arch_auto_reply_end bracket)
  file(APPEND "${EXCHANGE}/reply.json" "${bracket}")
  set_property(GLOBAL PROPERTY _cuda_arch_auto.reply_separator ",")
endfunction()

function(_cuda_arch_auto_reply_text name text)
  _cuda_arch_auto_json_string(json "${text}")
  _cuda_arch_auto_reply("${name}" "${json}")
endfunction()

function(_cuda_arch_auto_reply_list name items)
  _cuda_arch_auto_json_array(json "${items}")
  _cuda_arch_auto_reply("${name}" "${json}")
endfunction()

# Adds what <machine> knows of <gpu> to the open object.
function(_cuda_arch_auto_reply_gpu machine gpu)
  _cuda_arch_auto_dotted(dotted ${gpu})
  _cuda_arch_auto_reply_text(label "${${machine}.label.${gpu}}")
  _cuda_arch_auto_reply_text(compute_capability ${dotted})
  _cuda_arch_auto_reply_text(driver_cuda "${${machine}.driver.${gpu}}")
endfunction()

# Adds each message in <text> to the open array. An indented line belongs to the one before, and
# loses two spaces.
function(_cuda_arch_auto_reply_messages text)
  while(text MATCHES "^\n*([^\n]+(\n [^\n]*)*)(.*)")
    set(text "${CMAKE_MATCH_3}")
    string(REPLACE "\n  " "\n" message "${CMAKE_MATCH_1}")
    _cuda_arch_auto_reply_text("" "${message}")
  endwhile()
endfunction()

# Ends the script if there is a <reason> why the request cannot be answered.
function(_cuda_arch_auto_refuse_if reason)
  if(NOT reason STREQUAL "")
    file(WRITE "${EXCHANGE}/refusal" "${reason}")
    message(FATAL_ERROR "refused")
  endif()
endfunction()
