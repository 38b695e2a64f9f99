# Answers `cuda-arch-auto archs` with the list that a configure would choose.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/Use.cmake")
_cuda_arch_auto_use(
  decide/Advice decide/ArchLists decide/Dialects decide/Request decide/ToolkitFit gather/gpu/Machine
  resolve/Resolve support/Record support/Text
)

include("${CMAKE_CURRENT_LIST_DIR}/Machine.cmake")

# Refuses what is wrong with the request itself, whatever toolkits there are.
function(_cuda_arch_auto_check_request settings dialect)
  _cuda_arch_auto_spell(sample 80 "${dialect}")
  _cuda_arch_auto_refuse_if("${sample.error}")
  _cuda_arch_auto_refuse_if("${${settings}.refusal}")
  _cuda_arch_auto_parse_input(asked "${${settings}.asked_in}" "${${settings}.asked}")
  _cuda_arch_auto_refuse_if("${asked.error}")
  _cuda_arch_auto_machine(machine ${settings})
  _cuda_arch_auto_refuse_if("${machine.refusal}")
endfunction()

# With no toolkit at all, the list is for a build elsewhere, such as in a container. The newest
# release that fits then stands in for a toolkit, and mends the refused <decision>.
function(_cuda_arch_auto_assume_toolkit decision)
  _cuda_arch_auto_fitting_releases(releases ${decision}.request ${decision}.settings.pins.range)
  if(releases)
    list(GET releases 0 version)
    _cuda_arch_auto_toolkit_from_tables(toolkit ${version})
    _cuda_arch_auto_plan(plan toolkit ${decision}.request)
    set(warnings "no toolkit was found, so the list is for CUDA ${version}.")
    string(APPEND warnings " CUDA_ARCH_AUTO_TOOLKIT names another release.")
    _cuda_arch_auto_add_line(warnings "${plan.warnings}")
    set(architectures "${plan.architectures}")
    set(refusal "")
    _cuda_arch_auto_return(${decision} architectures toolkit.version warnings refusal)
  endif()
endfunction()

_cuda_arch_auto_argument(dialect dialect)
_cuda_arch_auto_argument(targets targets)
_cuda_arch_auto_requested_settings(settings)
if(NOT targets STREQUAL "")
  set(settings.asked "${targets}")
  set(settings.asked_in --targets)
endif()
_cuda_arch_auto_check_request(settings "${dialect}")

_cuda_arch_auto_resolve(decision settings)
if(decision.refusal MATCHES "^no CUDA toolkit was found")
  _cuda_arch_auto_assume_toolkit(decision)
endif()
set(refusal "${decision.refusal}")
if(refusal STREQUAL "")
  _cuda_arch_auto_spell(spelt "${decision.architectures}" "${dialect}")
  set(refusal "${spelt.error}")
endif()

set(warnings "")
if(decision.request.is_fallback)
  set(warnings "no GPU was seen, so this is ${decision.request.why}: ${decision.machine.cause}.")
endif()
_cuda_arch_auto_add_line(warnings "${decision.warnings}")
if(NOT decision.rejected STREQUAL "" AND decision.toolkit.root)
  # Unlike a configure, the build that takes this list will not follow to another toolkit.
  set(toolkit "CUDA ${decision.toolkit.version} at ${decision.toolkit.root}")
  _cuda_arch_auto_add_line(
    warnings "the list is for ${toolkit}, not the first toolkit found: build with that one."
  )
endif()
_cuda_arch_auto_add_line(warnings "${spelt.note}")

_cuda_arch_auto_reply("" "{")
if(refusal STREQUAL "")
  _cuda_arch_auto_reply(format 1)
  _cuda_arch_auto_reply_text(text "${spelt.text}")
  _cuda_arch_auto_reply_list(architectures "${decision.architectures}")
  _cuda_arch_auto_reply_text(toolkit_version ${decision.toolkit.version})
  _cuda_arch_auto_reply(warnings "[")
  _cuda_arch_auto_reply_messages("${warnings}")
  _cuda_arch_auto_reply_end("]")
else()
  _cuda_arch_auto_reply_text(refusal "${refusal}")
endif()
_cuda_arch_auto_reply_end("}")
