# Answers `cuda-arch-auto doctor`: what the machine has, and what a configure would make of it.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/Use.cmake")
_cuda_arch_auto_use(decide/ArchLists resolve/Resolve support/Record support/Text)

include("${CMAKE_CURRENT_LIST_DIR}/Machine.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Survey.cmake")

function(_cuda_arch_auto_reply_machine machine)
  _cuda_arch_auto_json_object(
    driver
    status ${machine}.status
    cuda ${machine}.driver
    library ${machine}.library
  )
  _cuda_arch_auto_reply(driver "${driver}")
  _cuda_arch_auto_reply(gpus "[")
  foreach(gpu IN LISTS ${machine}.gpus)
    _cuda_arch_auto_count(count ${gpu} "${${machine}.devices}")
    _cuda_arch_auto_reply("" "{")
    _cuda_arch_auto_reply_gpu(${machine} ${gpu})
    _cuda_arch_auto_reply(count ${count})
    _cuda_arch_auto_reply_end("}")
  endforeach()
  _cuda_arch_auto_reply_end("]")
endfunction()

function(_cuda_arch_auto_reply_decision decision)
  if(NOT ${decision}.refusal STREQUAL "")
    _cuda_arch_auto_reply(decision null)
    return()
  endif()
  _cuda_arch_auto_json_object(
    toolkit
    version ${decision}.toolkit.version
    root ${decision}.toolkit.root
    why ${decision}.toolkit_why
  )
  string(REPLACE "the project's" "the default" host_why "${${decision}.host_why}")
  _cuda_arch_auto_json_object(host path ${decision}.host why host_why)
  _cuda_arch_auto_json_object(probe status ${decision}.probe.status text ${decision}.probe.text)
  _cuda_arch_auto_reply(decision "{")
  _cuda_arch_auto_reply(toolkit "${toolkit}")
  _cuda_arch_auto_reply(host_compiler "${host}")
  _cuda_arch_auto_reply_list(architectures "${${decision}.architectures}")
  _cuda_arch_auto_reply_text(why "${${decision}.request.why}")
  _cuda_arch_auto_reply(probe "${probe}")
  _cuda_arch_auto_reply_end("}")
endfunction()

# Replies with `errors`, `warnings` and `notes`. <unusable> is about toolkits that are broken.
function(_cuda_arch_auto_reply_problems decision machine unusable)
  _cuda_arch_auto_machine_trouble(trouble ${machine})
  _cuda_arch_auto_clear(errors notes)
  set(warnings "${${decision}.warnings}")
  string(REPLACE "\n" "\n  " trouble "${trouble}")
  if(${machine}.status MATCHES "^(broken|unknown)$")
    # A configure only warns of this, since it can go on without a GPU.
    string(REPLACE "${${machine}.cause}. ${${machine}.fix}" "" warnings "${warnings}")
    set(errors "${trouble}")
  else()
    set(notes "${trouble}")
  endif()
  string(REPLACE "\n" "\n  " refusal "${${decision}.refusal}")
  _cuda_arch_auto_add_line(errors "${refusal}")
  if(refusal STREQUAL "")
    # A refusal names them itself.
    _cuda_arch_auto_add_line(warnings "${unusable}")
  endif()

  foreach(kind IN ITEMS errors warnings notes)
    _cuda_arch_auto_reply(${kind} "[")
    _cuda_arch_auto_reply_messages("${${kind}}")
    _cuda_arch_auto_reply_end("]")
  endforeach()
endfunction()

_cuda_arch_auto_requested_settings(settings)
_cuda_arch_auto_requested_machine(machine)
_cuda_arch_auto_resolve(decision settings)

_cuda_arch_auto_reply("" "{")
_cuda_arch_auto_reply(format 1)
_cuda_arch_auto_reply_machine(machine)
_cuda_arch_auto_reply_survey(unusable settings machine)
_cuda_arch_auto_reply_decision(decision)
_cuda_arch_auto_reply_problems(decision machine "${unusable}")
_cuda_arch_auto_reply_end("}")
