# Plans each case in the JSON lines of CASES with the rules alone, and prints the results likewise.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/CudaArchAuto/decide/Goal.cmake")
include("${MODULES}/CudaArchAuto/decide/Plan.cmake")

function(plan_case case)
  foreach(
    field
    IN
    ITEMS
      settings.targets
      settings.fallback
      settings.minimum
      settings.variant
      settings.on_arm
      machine.gpus
      driver
      toolkit.version
      toolkit.targets
  )
    string(JSON ${field} GET "${case}" ${field})
  endforeach()
  set(settings.targets_name CUDA_ARCH_AUTO_TARGETS)
  foreach(gpu IN LISTS machine.gpus)
    _cuda_arch_auto_dotted(dotted ${gpu})
    set(machine.label.${gpu} "Test GPU (${dotted})")
    set(machine.driver.${gpu} "${driver}")
  endforeach()
  _cuda_arch_auto_goal(goal settings machine)
  set(refusal "${goal.refusal}")
  if(refusal STREQUAL "")
    _cuda_arch_auto_plan(plan toolkit goal)
    set(refusal "${plan.problems}")
  endif()
  _cuda_arch_auto_json_object(result list plan.architectures refusal refusal warnings plan.warnings)
  message("${result}")
endfunction()

file(READ "${CASES}" text)
string(REGEX MATCHALL "[^\n]+" cases "${text}")
foreach(case IN LISTS cases)
  plan_case("${case}")
endforeach()
