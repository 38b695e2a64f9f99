# Answers `cuda-arch-auto doctor`: what the machine has, and what a configure would make of it. The
# request has the tables of Judge.cmake, for the packages of the Python environment.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/Use.cmake")
_cuda_arch_auto_use(decide/ArchLists platform resolve/Report resolve/Resolve support)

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

# A message if the default C++ compiler is MinGW's; empty if not. On Windows nvcc works with cl.exe
# alone, so CUDA compiles all the same, and the fault shows only when a project links both.
function(_cuda_arch_auto_mingw_problem out pins)
  _cuda_arch_auto_platform(platform)
  set(${out} "" PARENT_SCOPE)
  if(platform.name STREQUAL "windows" AND ${pins}.cxx AND NOT ${pins}.clang)
    _cuda_arch_auto_execute(ran COMMAND "${${pins}.cxx}" -dumpmachine TIMEOUT 60)
    if(ran.output MATCHES "^[^ ]+-(mingw|cygwin|msys|windows-gnu)")
      set(text "the default C++ compiler, ${${pins}.cxx}, is MinGW's or Cygwin's.")
      string(APPEND text "\n  Its objects do not link with those of nvcc, which uses cl.exe.")
      string(APPEND text "\n  Work in a Visual Studio developer prompt, and set CXX=cl.")
      set(${out} "${text}" PARENT_SCOPE)
    endif()
  endif()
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
    _cuda_arch_auto_mingw_problem(mingw ${decision}.settings.pins)
    _cuda_arch_auto_add_line(errors "${mingw}")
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
