# Answers `cuda-arch-auto archs` with the list that a configure would choose.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/Use.cmake")
_cuda_arch_auto_use(decide/Advice decide/ArchLists decide/Dialects decide/ToolkitFit resolve/Report)

include("${CMAKE_CURRENT_LIST_DIR}/Decision.cmake")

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
    _cuda_arch_auto_clear(refusal refusal_kind toolkit.root)
    _cuda_arch_auto_return(${decision} architectures toolkit.version toolkit.root warnings refusal refusal_kind)
  endif()
endfunction()

_cuda_arch_auto_argument(dialect dialect)
_cuda_arch_auto_spell(sample 80 "${dialect}")
_cuda_arch_auto_refuse_if("${sample.error}")
_cuda_arch_auto_checked_settings(settings)
_cuda_arch_auto_checked_decision(decision settings)
if(decision.refusal_kind STREQUAL "no_toolkit")
  _cuda_arch_auto_assume_toolkit(decision)
endif()
set(refusal "${decision.refusal}")
if(refusal STREQUAL "")
  _cuda_arch_auto_spell(spelt "${decision.architectures}" "${dialect}")
  set(refusal "${spelt.error}")
endif()
if(NOT refusal STREQUAL "")
  _cuda_arch_auto_reply_refusal("${refusal}" decision)
  return()
endif()

_cuda_arch_auto_fallback_notice(warnings decision)
_cuda_arch_auto_add_line(warnings "${decision.warnings}")
_cuda_arch_auto_clear(toolkit host)
if(NOT decision.toolkit.root STREQUAL "")
  _cuda_arch_auto_report(report decision)
  string(JSON toolkit GET "${report}" toolkit)
  string(JSON host GET "${report}" host_compiler)
  if(NOT decision.rejected STREQUAL "")
    # Unlike a configure, the build that takes this list will not follow to another toolkit.
    set(other "CUDA ${decision.toolkit.version} at ${decision.toolkit.root}")
    string(APPEND other ", not the first toolkit found: `cuda-arch-auto run` builds with that one.")
    _cuda_arch_auto_add_line(warnings "the list is for ${other}")
  endif()
endif()
_cuda_arch_auto_add_line(warnings "${spelt.note}")

set(format 1)
_cuda_arch_auto_messages_json(warnings "${warnings}")
# gersemi: off
_cuda_arch_auto_json(reply
  JSON format format
  TEXT text spelt.text
  LIST architectures decision.architectures
  TEXT toolkit_version decision.toolkit.version
  JSON toolkit toolkit  host_compiler host  warnings warnings)
# gersemi: on
_cuda_arch_auto_reply("${reply}")
