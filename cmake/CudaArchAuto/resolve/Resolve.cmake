# From the settings to a decision: gathers facts as the rules come to need them. It sets nothing in
# the project and prints no verdict, so scripts can call it too.
_cuda_arch_auto_use(
  decide/Request gather/gpu/Machine gather/toolkit/Trial resolve/Choose support/Record support/Text
)

# The record has `settings.*`, `machine.*` and `request.*`, the fields of _cuda_arch_auto_choose, and:
#   is_open   whether the list came from a fallback or a keyword, so that features may narrow it
# If `refusal` is not empty, the other fields hold only what was known by then.
function(_cuda_arch_auto_resolve decision given)
  _cuda_arch_auto_copy(settings ${given})
  _cuda_arch_auto_clear(machine.fields request.fields choice.fields warnings rejected)
  set(refusal "${settings.refusal}")
  if(refusal STREQUAL "")
    if(NOT settings.machine AND NOT settings.pins.tree)
      _cuda_arch_auto_start_likely_trial(settings)
    endif()
    _cuda_arch_auto_machine(machine settings)
    set(refusal "${machine.refusal}")
  endif()
  if(refusal STREQUAL "")
    _cuda_arch_auto_request(request settings machine)
    set(refusal "${request.refusal}")
  endif()
  if(refusal STREQUAL "" AND machine.status STREQUAL "unknown" AND request.is_fallback)
    # This says nothing about the GPUs, so the fallback could be wrong for them.
    set(refusal "cannot ask the driver for its GPUs: ${machine.cause}.\n${machine.fix}")
    string(APPEND refusal " Or name the GPUs in CUDA_ARCH_AUTO_TARGETS.")
  endif()
  if(refusal STREQUAL "")
    _cuda_arch_auto_choose(choice settings machine request)
    foreach(field IN LISTS choice.fields)
      set(${field} "${choice.${field}}")
    endforeach()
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
  _cuda_arch_auto_return(${decision} refusal warnings rejected is_open ${choice.fields} ${nested})
endfunction()
