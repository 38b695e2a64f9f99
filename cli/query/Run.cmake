# Answers `cuda-arch-auto run` and `env`: the decision of a configure, and what the stand-in for nvcc
# and the build's environment need of it.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/Use.cmake")
_cuda_arch_auto_use(apply/Variables decide/Dialects decide/Repair gather/Cache gather/settings/Inputs)
_cuda_arch_auto_use(gather/toolkit/Shadow resolve/Report)

include("${CMAKE_CURRENT_LIST_DIR}/Decision.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Torch.cmake")

# A directory that shows the toolkit of <decision> in the layout of NVIDIA's installer. Its bin/
# goes on PATH, so it must hold the toolkit's programs alone.
function(_cuda_arch_auto_installer_layout out decision)
  set(root "${${decision}.toolkit.root}")
  if(
    NOT ${decision}.toolkit.kind STREQUAL "installer"
    OR NOT EXISTS "${root}/include/cuda_runtime.h"
    OR NOT EXISTS "${root}/lib64/libcudart.so"
    OR NOT EXISTS "${root}/bin/nvcc.profile"
    OR EXISTS "${root}/bin/env"
  )
    _cuda_arch_auto_shadow(root ${decision}.toolkit "${${decision}.toolkit.nvcc}")
  endif()
  set(${out} "${root}" PARENT_SCOPE)
endfunction()

# A script that brings back what the repair rule reads of <decision>: numbers and single words. Other
# text, such as the flags in the environment, is not stored.
function(_cuda_arch_auto_decision_script out decision)
  set(script "")
  foreach(field IN LISTS ${decision}.fields ITEMS fields)
    set(value "${${decision}.${field}}")
    if(field MATCHES "^(settings\\.(pins|launcher)|machine|probe)" OR NOT value MATCHES "^[-A-Za-z0-9_.;]*$")
      continue()
    endif()
    string(APPEND script "set(decision.${field} \"${value}\")\n")
  endforeach()
  set(${out} "${script}" PARENT_SCOPE)
endfunction()

# The variables through which builds take the list, as a JSON object.
function(_cuda_arch_auto_list_variables out decision)
  set(list "${${decision}.architectures}")
  _cuda_arch_auto_list_for_torch(for_torch ${decision})
  _cuda_arch_auto_spell(tensorflow "${list}" tensorflow)
  if(NOT ${decision}.settings.is_users_list)
    # Projects compute with CMAKE_CUDA_ARCHITECTURES, and expect plain numbers there.
    string(REGEX REPLACE "-real|-virtual" "" list "${list}")
  endif()
  # gersemi: off
  _cuda_arch_auto_json(json
    CUDAARCHS list  TORCH_CUDA_ARCH_LIST for_torch
    TF_CUDA_COMPUTE_CAPABILITIES tensorflow.text  HERMETIC_CUDA_COMPUTE_CAPABILITIES tensorflow.text)
  # gersemi: on
  set(${out} "${json}" PARENT_SCOPE)
endfunction()

# Without a cache that can be trusted, shadows last as long as the command does.
_cuda_arch_auto_argument(CMAKE_BINARY_DIR scratch)
foreach(name IN ITEMS TOOLKIT DOWNLOAD OVERRIDE)
  _cuda_arch_auto_argument(CUDA_ARCH_AUTO_${name} ${name})
endforeach()
_cuda_arch_auto_checked_settings(settings)
_cuda_arch_auto_input(settings.download DOWNLOAD)
_cuda_arch_auto_decision_for_torch(decision settings)
if(NOT decision.refusal STREQUAL "")
  _cuda_arch_auto_reply_refusal("${decision.refusal}" decision)
  return()
endif()

_cuda_arch_auto_fallback_notice(warnings decision)
_cuda_arch_auto_add_line(warnings "${decision.warnings}")
_cuda_arch_auto_messages_json(warnings "${warnings}")
_cuda_arch_auto_report(report decision)
_cuda_arch_auto_installer_layout(layout decision)
_cuda_arch_auto_user_cache(cache)
get_filename_component(runtime "${decision.runtime}" DIRECTORY)
_cuda_arch_auto_run_path(run_path decision ${decision.toolkit.library_dirs} ${runtime})
_cuda_arch_auto_list_variables(lists decision)
_cuda_arch_auto_decision_script(script decision)

# Decisions that repair alike share a stand-in.
_cuda_arch_auto_build_gpus(gpus decision)
set(identity "${decision.toolkit.nvcc} ${decision.toolkit.wrapper} ${decision.host}")
string(APPEND identity " ${decision.architectures} for ${gpus} ${decision.request.variant}")
foreach(switch IN ITEMS override is_users_list)
  if(decision.settings.${switch})
    string(APPEND identity " ${switch}")
  endif()
endforeach()

# Whether the stand-in turns CMake's default into code for every GPU, so that CUDAARCHS is not needed.
_cuda_arch_auto_platform(platform)
set(nvcc_suffices false)
if(gpus AND NOT decision.request.variant AND NOT decision.settings.pins.clang AND platform.name STREQUAL "posix")
  set(nvcc_suffices true)
endif()

set(wrapper "")
if(NOT decision.toolkit.kind STREQUAL "scattered")
  set(wrapper "${decision.toolkit.wrapper}") # It may add flags that the site needs.
endif()
set(trial -c -D__CUDA_RUNTIME_H__)
if(decision.toolkit.version VERSION_LESS 11)
  list(APPEND trial -std=c++11)
endif()

# gersemi: off
_cuda_arch_auto_json(reply
  JSON report report  warnings warnings  lists lists  nvcc_suffices nvcc_suffices
  LIST run_path run_path  trial trial  machines decision.settings.machine
  TEXT layout layout  cache cache  script script  identity identity  wrapper wrapper
    cmake CMAKE_COMMAND  cxx decision.settings.pins.cxx  clang decision.settings.pins.clang
    arguments decision.settings.pins.arguments)
# gersemi: on
_cuda_arch_auto_reply("${reply}")
