# Deciding for the present inputs, and turning the decision into the project's variables.
_cuda_arch_auto_use(
  apply/Current apply/Nvtx apply/StripFlags apply/Summary apply/Tree apply/Variables
  gather/settings/Settings intercept/GuardTree resolve/Resolve support/Messages support/Notes
  support/Record
)

# The decision for <settings>, with its `key`. It is made once for each set of them.
function(_cuda_arch_auto_decide decision settings)
  _cuda_arch_auto_fingerprint(key ${settings})
  _cuda_arch_auto_recall(made "decision.${key}")
  if(NOT made.fields)
    _cuda_arch_auto_resolve(made ${settings})
    _cuda_arch_auto_check_tree(made)
    set(made.key ${key})
    list(APPEND made.fields key)
    _cuda_arch_auto_remember("decision.${key}" made)
  endif()
  _cuda_arch_auto_pass_on(${decision} made)
endfunction()

# The variables to set, as a record for _cuda_arch_auto_publish. The <occasion> is one of:
#   identify     CMake is about to identify the CUDA compiler
#   identified   it has done so, and that decision is now kept
#   enabled      CUDA was enabled earlier, in this configure or another
function(_cuda_arch_auto_apply results occasion)
  if(occasion STREQUAL "identified")
    _cuda_arch_auto_current(decision enable_language)
  else()
    _cuda_arch_auto_settings(settings)
    _cuda_arch_auto_decide(decision settings)
  endif()
  _cuda_arch_auto_accept(variables decision ${occasion})
  if(occasion STREQUAL "identify")
    _cuda_arch_auto_compiler_variables(more decision)
  else()
    _cuda_arch_auto_language_variables(more decision)
    _cuda_arch_auto_keep_language_in_tree(decision "${more.CMAKE_CUDA_ARCHITECTURES}")
    if(more.CMAKE_CUDA_ARCHITECTURES STREQUAL "$CACHE{CMAKE_CUDA_ARCHITECTURES}")
      # A normal variable would hide a value that the project forces into the cache later.
      set(more.unset CMAKE_CUDA_ARCHITECTURES)
      list(APPEND more.fields unset)
    endif()
    _cuda_arch_auto_note(is_applied TRUE)
    if(decision.settings.repairs)
      _cuda_arch_auto_note(is_repairing TRUE)
    endif()
  endif()
  _cuda_arch_auto_strip_variables(stripped "${CMAKE_CURRENT_BINARY_DIR}" decision)
  _cuda_arch_auto_unpack(variables)
  _cuda_arch_auto_unpack(more)
  _cuda_arch_auto_unpack(stripped)
  _cuda_arch_auto_return(${results} ${variables.fields} ${more.fields} ${stripped.fields})
endfunction()

# Stops if <decision> is a refusal. Otherwise makes it this directory's, tells the user unless it
# only repeats an earlier one, and gives the variables that describe it.
function(_cuda_arch_auto_accept variables decision occasion)
  if(NOT ${decision}.refusal STREQUAL "")
    _cuda_arch_auto_guard_against_refusal(${occasion})
    _cuda_arch_auto_write_report(${decision})
    _cuda_arch_auto_fail("${${decision}.refusal}")
  endif()
  set_property(DIRECTORY PROPERTY _cuda_arch_auto_decision ${${decision}.key})
  _cuda_arch_auto_is_first(is_first decided)
  if(is_first)
    set_property(GLOBAL PROPERTY _cuda_arch_auto_decision ${${decision}.key})
  endif()
  set(outcome "${${decision}.architectures} ${${decision}.compiler} ${${decision}.host}")
  _cuda_arch_auto_is_first(is_new "told.${outcome}")
  if(is_new)
    _cuda_arch_auto_print_summary(${decision})
    _cuda_arch_auto_write_report(${decision})
  endif()
  if(NOT occasion STREQUAL "identify")
    _cuda_arch_auto_keep_in_tree(${decision})
    _cuda_arch_auto_add_nvtx(${decision}.toolkit)
  endif()
  _cuda_arch_auto_result_variables(described ${decision})
  _cuda_arch_auto_pass_on(${variables} described)
endfunction()
