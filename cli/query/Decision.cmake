# What `archs`, `run` and `env` share: a decision for the command's options, and its words.
_cuda_arch_auto_use(decide/Request resolve/Resolve)

include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Machine.cmake")

# The settings with --targets on top. Refuses what is wrong with them, whatever toolkits there are.
function(_cuda_arch_auto_checked_settings record)
  _cuda_arch_auto_argument(targets targets)
  if(NOT targets STREQUAL "")
    unset(ENV{CUDAARCHS})
    set(CUDA_ARCH_AUTO_TARGETS "${targets}")
  endif()
  _cuda_arch_auto_requested_settings(settings)
  if(NOT targets STREQUAL "")
    set(settings.asked_in --targets)
  endif()
  _cuda_arch_auto_refuse_if("${settings.refusal}")
  _cuda_arch_auto_parse_input(asked "${settings.asked_in}" "${settings.asked}")
  _cuda_arch_auto_refuse_if("${asked.error}")
  _cuda_arch_auto_pass_on(${record} settings)
endfunction()

# _cuda_arch_auto_resolve, where a machine file that cannot be read is bad input.
function(_cuda_arch_auto_checked_decision decision settings)
  _cuda_arch_auto_resolve(made ${settings})
  if(made.refusal_kind STREQUAL "machine_file")
    _cuda_arch_auto_refuse_if("${made.refusal}")
  endif()
  _cuda_arch_auto_pass_on(${decision} made)
endfunction()

# A sentence that says that <decision> rests on the fallback; empty if it does not.
function(_cuda_arch_auto_fallback_notice out decision)
  set(text "")
  if(${decision}.request.is_fallback)
    set(text "no GPU was seen, so this is ${${decision}.request.why}: ${${decision}.machine.cause}.")
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Replies that the request cannot be met, for the reason <refusal>.
function(_cuda_arch_auto_reply_refusal refusal decision)
  _cuda_arch_auto_fallback_notice(notice ${decision})
  if(NOT notice STREQUAL "" AND ${decision}.refusal_kind MATCHES "^(archs)?$")
    string(REGEX REPLACE "^no (.*)" "No \\1" notice "${notice}")
    string(APPEND refusal "\n${notice}\nName the GPU with --targets or --machine.")
  endif()
  _cuda_arch_auto_json(reply refusal refusal)
  _cuda_arch_auto_reply("${reply}")
endfunction()
