# From the settings to a decision: gathers facts as the rules come to need them. It sets nothing in
# the project and prints no verdict, so scripts can call it too.
#
# In this folder a <job> is a record of `settings.*`, `machine.*` and `request.*`. A decision is one.
_cuda_arch_auto_use(
  decide/Request decide/VersionRange gather/Cache gather/gpu/Machine gather/toolkit/Search
  gather/toolkit/Trial resolve/Candidate resolve/Choose resolve/Hosts resolve/Needs resolve/Walk
  support/Record support/Text
)

# The record has the fields of a job and of _cuda_arch_auto_choose, and:
#   is_open        whether the list came from a fallback or a keyword, so that features may narrow it
#   refusal        if it is not empty, the other fields hold only what was known by then
#   refusal_kind   input, machine_file, request, driver, pin, no_toolkit, or a fault of Candidate.cmake
function(_cuda_arch_auto_resolve decision given)
  _cuda_arch_auto_drop_raw_entries()
  _cuda_arch_auto_copy(settings ${given})
  _cuda_arch_auto_clear(machine.fields request.fields choice.fields warnings rejected)
  _cuda_arch_auto_clear(machine.status request.is_fallback request.keywords choice.probe.refusal)
  set(refusal "${settings.refusal}")
  set(refusal_kind input)
  if(refusal STREQUAL "")
    _cuda_arch_auto_cmake_lacks_standard(refusal settings)
    set(refusal_kind needs)
  endif()
  if(refusal STREQUAL "")
    if(NOT settings.machine AND NOT settings.pins.tree)
      _cuda_arch_auto_start_likely_trial(settings)
    endif()
    _cuda_arch_auto_machine(machine settings)
    set(refusal "${machine.refusal}")
    set(refusal_kind driver)
    if(settings.machine)
      set(refusal_kind machine_file)
    endif()
  endif()
  if(refusal STREQUAL "")
    _cuda_arch_auto_request(request settings machine)
    set(refusal "${request.refusal}")
    set(refusal_kind request)
  endif()
  if(refusal STREQUAL "" AND machine.status STREQUAL "unknown" AND request.is_fallback)
    # This says nothing about the GPUs, so the fallback could be wrong for them.
    set(refusal "cannot ask the driver for its GPUs: ${machine.cause}.\n${machine.fix}")
    string(APPEND refusal " Or name the GPUs in CUDA_ARCH_AUTO_TARGETS.")
    set(refusal_kind driver)
  endif()
  if(refusal STREQUAL "")
    foreach(part IN ITEMS settings machine request)
      _cuda_arch_auto_copy(job.${part} ${part})
    endforeach()
    _cuda_arch_auto_choose(choice job)
    _cuda_arch_auto_unpack(choice)
    if(choice.probe.refusal)
      set(refusal "${choice.probe.refusal}")
      set(refusal_kind driver)
    endif()
    if(machine.status MATCHES "^(broken|unknown)$")
      set(warnings "${machine.cause}. ${machine.fix}")
      _cuda_arch_auto_add_line(warnings "${choice.warnings}")
    endif()
  endif()
  _cuda_arch_auto_end_trials()

  set(is_open FALSE)
  if(request.is_fallback OR request.keywords)
    set(is_open TRUE)
  endif()
  _cuda_arch_auto_nested_fields(nested settings machine request)
  _cuda_arch_auto_return(
    ${decision} refusal refusal_kind warnings rejected is_open ${choice.fields} ${nested}
  )
endfunction()

# Starts the trial of the toolkit that comes first, before the GPUs are known. It is nearly always
# the one chosen, and with an empty cache this saves a fifth of the decision's time.
function(_cuda_arch_auto_start_likely_trial settings)
  _cuda_arch_auto_search_groups(groups ${settings})
  list(REMOVE_ITEM groups installed)
  foreach(group IN ITEMS pinned ${groups})
    _cuda_arch_auto_walk(walk ${settings} ${group})
    if(walk.toolkits MATCHES "^[^;]+")
      set(toolkit walk.${CMAKE_MATCH_0})
      _cuda_arch_auto_in_range(is_allowed "${${toolkit}.version}" ${settings}.pins.range)
      _cuda_arch_auto_unmet_needs(unmet ${toolkit} ${settings})
      if(is_allowed AND "${${toolkit}.problem}${unmet}${${settings}.pins.clang}" STREQUAL "")
        _cuda_arch_auto_route(setup ${toolkit} ${settings}.pins)
        _cuda_arch_auto_first_host(first ${settings})
        _cuda_arch_auto_start_host(setup "${first.host}" ${toolkit} ${settings})
      endif()
      return()
    endif()
  endforeach()
endfunction()
