# Answers `cuda-arch-auto doctor`: what the machine has, and what a configure would make of it. The
# request has the tables of Judge.cmake, for the packages of the Python environment.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/Use.cmake")
_cuda_arch_auto_use(decide/ArchLists resolve/Report resolve/Resolve)

include("${CMAKE_CURRENT_LIST_DIR}/Judge.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Machine.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Survey.cmake")

# The `driver` of <machine> as JSON, and the items of the arrays `gpus` and `answers`.
function(_cuda_arch_auto_machine_json record machine)
  _cuda_arch_auto_json(driver status ${machine}.status cuda ${machine}.driver library ${machine}.library)
  _cuda_arch_auto_clear(gpus answers)
  foreach(gpu IN LISTS ${machine}.gpus)
    _cuda_arch_auto_count(count ${gpu} "${${machine}.devices}")
    _cuda_arch_auto_dotted(dotted ${gpu})
    # gersemi: off
    _cuda_arch_auto_json(item
      label ${machine}.label.${gpu}  compute_capability dotted
      driver_cuda ${machine}.driver.${gpu}  JSON count count)
    # gersemi: on
    _cuda_arch_auto_verdicts_json(answer ${machine} ${gpu} FALSE)
    string(APPEND gpus ",${item}")
    string(APPEND answers ",${answer}")
  endforeach()
  _cuda_arch_auto_return(${record} driver gpus answers)
endfunction()

# The `errors`, `warnings` and `notes`, as JSON. <unusable> is about toolkits that are broken.
function(_cuda_arch_auto_problems_json record decision machine unusable)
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
    _cuda_arch_auto_messages_json(${kind} "${${kind}}")
  endforeach()
  _cuda_arch_auto_return(${record} errors warnings notes)
endfunction()

_cuda_arch_auto_requested_settings(settings)
_cuda_arch_auto_requested_machine(machine)
_cuda_arch_auto_resolve(decision settings)

set(decision_json "")
if(decision.refusal STREQUAL "")
  if(decision.host AND decision.host STREQUAL settings.pins.cxx AND NOT settings.pins.host)
    set(decision.host_why "the default C++ compiler")
  endif()
  _cuda_arch_auto_report(decision_json decision)
endif()
_cuda_arch_auto_machine_json(seen machine)
_cuda_arch_auto_survey(survey settings machine)
_cuda_arch_auto_problems_json(problems decision machine "${survey.unusable}")

set(format 1)
# gersemi: off
_cuda_arch_auto_json(report
  JSON format format  driver seen.driver
  ITEMS gpus seen.gpus  toolkits survey.toolkits  host_compilers survey.host_compilers
  JSON decision decision_json  errors problems.errors  warnings problems.warnings
  notes problems.notes)
# gersemi: on
_cuda_arch_auto_json(reply JSON report report ITEMS answers seen.answers)
_cuda_arch_auto_reply("${reply}")
