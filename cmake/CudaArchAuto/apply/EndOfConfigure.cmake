# What happens once the project has made all of its targets.
_cuda_arch_auto_use(apply/Changes apply/Current apply/StripFlags apply/end/CheckMix apply/end/CheckNeeds)
_cuda_arch_auto_use(apply/end/Conclusion apply/end/DeviceLinks apply/end/Exports apply/end/GroupTargets)
_cuda_arch_auto_use(apply/end/RepairTargets apply/end/RunPaths apply/end/Survey support)

function(_cuda_arch_auto_end_of_configure)
  # Stops if CUDA was enabled and the modules never got control, as on a CMake that works otherwise.
  _cuda_arch_auto_noted(is_applied is_applied)
  _cuda_arch_auto_noted(before languages_before)
  get_cmake_property(languages ENABLED_LANGUAGES)
  if("CUDA" IN_LIST languages AND NOT "CUDA" IN_LIST before AND NOT is_applied)
    _cuda_arch_auto_fail(
        "CMake ${CMAKE_VERSION} enabled CUDA without the modules, so they have chosen nothing.
  Put include(CudaArchAuto) after the project() or enable_language() that enables CUDA.
  For someone else's project, name CudaArchAuto.cmake in CMAKE_PROJECT_INCLUDE."
    )
  endif()
  _cuda_arch_auto_decision_key(key)
  if(NOT key)
    return()
  endif()
  _cuda_arch_auto_recall(decision decision.${key})

  _cuda_arch_auto_noted(fitted fitted_targets)
  if(fitted)
    _cuda_arch_auto_use(commands/private/JoinSubsets)
    _cuda_arch_auto_join_all_subsets()
  endif()
  _cuda_arch_auto_noted(functions at_end)
  foreach(function IN LISTS functions)
    cmake_language(CALL ${function})
  endforeach()

  # The top directory's flags can be changed only from here.
  _cuda_arch_auto_strip_variables(stripped "${CMAKE_BINARY_DIR}" decision)
  _cuda_arch_auto_publish(stripped)
  _cuda_arch_auto_unpack(stripped)

  _cuda_arch_auto_survey_build(build)
  _cuda_arch_auto_group_targets(build)
  _cuda_arch_auto_repair_targets()
  _cuda_arch_auto_match_device_links(build decision)
  _cuda_arch_auto_check_mix(build decision)
  _cuda_arch_auto_check_needs(build decision)
  _cuda_arch_auto_add_run_paths(build decision)
  _cuda_arch_auto_link_without_driver(build decision)
  _cuda_arch_auto_clean_exports(build decision)
  if(decision.settings.parallel OR decision.settings.quick)
    _cuda_arch_auto_use(apply/BuildSpeed)
    _cuda_arch_auto_speed_up("${build.cuda}" decision)
  endif()
  _cuda_arch_auto_print_changes(decision)
  _cuda_arch_auto_conclude(decision)
endfunction()
