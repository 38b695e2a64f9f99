# What the PyTorch of the active Python environment asks of `run`. Its extensions must be built with
# a toolkit of its own CUDA major, and for a list that it can read.
_cuda_arch_auto_use(
  decide/ArchLists decide/Dialects gather/settings/Inputs support/Record support/Text
)

include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Decision.cmake")

# The decision for <settings> with a toolkit of PyTorch's major. If there is none, a toolkit that
# the user names, or a command that is no Python build, goes on with a warning.
function(_cuda_arch_auto_decision_for_torch decision settings)
  _cuda_arch_auto_argument(major torch_major)
  _cuda_arch_auto_argument(torch torch)
  _cuda_arch_auto_argument(is_torch_optional is_torch_optional)
  _cuda_arch_auto_copy(narrowed ${settings})
  if(major)
    math(EXPR narrowed.needs.range.high "${major} + 1")
    set(narrowed.needs.range.low ${major})
    set(narrowed.needs.package "${torch}")
    list(APPEND narrowed.fields needs.range.low needs.range.high needs.package)
  endif()
  _cuda_arch_auto_checked_decision(made narrowed)
  if(major AND NOT made.refusal STREQUAL "")
    _cuda_arch_auto_checked_decision(free ${settings})
    _cuda_arch_auto_input(pin TOOLKIT)
    if(NOT free.refusal STREQUAL "" AND free.refusal_kind STREQUAL "no_toolkit")
      string(APPEND made.refusal "\n${torch} needs CUDA ${major}.")
    elseif(NOT free.refusal STREQUAL "")
      _cuda_arch_auto_copy(made free)
    elseif(is_torch_optional OR NOT pin STREQUAL "")
      _cuda_arch_auto_copy(made free)
      set(warning "${torch} cannot build extensions with CUDA ${free.toolkit.version}")
      _cuda_arch_auto_add_line(made.warnings "${warning}: it needs CUDA ${major}.")
    else()
      string(APPEND made.refusal "\n${torch} builds extensions with CUDA ${major} alone.")
      string(
        APPEND made.refusal
        " If this build does not use it, add --toolkit ${free.toolkit.version}."
      )
    endif()
  endif()
  _cuda_arch_auto_pass_on(${decision} made)
endfunction()

# The list of <decision> in PyTorch's spelling. An arch that this PyTorch rejects gives way to the
# PTX of the nearest below it, and the stand-in for nvcc then adds the arch itself.
function(_cuda_arch_auto_list_for_torch out decision)
  _cuda_arch_auto_torch_archs(known)
  _cuda_arch_auto_argument(installed torch_archs)
  set(accepted "")
  foreach(arch IN LISTS ${decision}.toolkit.archs)
    if(arch IN_LIST known AND (arch IN_LIST installed OR NOT installed))
      list(APPEND accepted ${arch})
    endif()
  endforeach()
  set(entries "")
  foreach(entry IN LISTS ${decision}.architectures)
    string(REGEX MATCH "^[0-9]+[af]?" arch "${entry}")
    _cuda_arch_auto_number(number "${entry}")
    if(NOT arch IN_LIST accepted)
      set(entry "")
      foreach(lower IN LISTS accepted)
        if(lower MATCHES "[0-9]$" AND lower LESS_EQUAL number)
          set(entry ${lower})
        endif()
      endforeach()
    endif()
    list(APPEND entries ${entry})
  endforeach()
  _cuda_arch_auto_merge(entries ${entries})
  _cuda_arch_auto_spell(spelt "${entries}" torch)
  set(${out} "${spelt.text}" PARENT_SCOPE)
endfunction()
