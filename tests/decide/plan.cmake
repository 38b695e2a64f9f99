# Plans each case in the JSON lines of CASES with the rules alone, and prints the results likewise.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/CudaArchAuto/Use.cmake")
_cuda_arch_auto_use(decide/Request decide/ToolkitFit support/Json)

function(plan_case case)
  foreach(
    field
    IN
    ITEMS
      settings.asked
      settings.fallback
      settings.minimum
      settings.variant
      settings.on_arm
      machine.gpus
      driver
      toolkit.version
      toolkit.archs
  )
    string(JSON ${field} GET "${case}" ${field})
  endforeach()
  set(settings.asked_in CUDA_ARCH_AUTO_TARGETS)
  foreach(gpu IN LISTS machine.gpus)
    _cuda_arch_auto_dotted(dotted ${gpu})
    set(machine.label.${gpu} "Test GPU (${dotted})")
    set(machine.driver.${gpu} "${driver}")
  endforeach()
  _cuda_arch_auto_request(request settings machine)
  set(refusal "${request.refusal}")
  if(refusal STREQUAL "")
    _cuda_arch_auto_plan(plan toolkit request)
    set(refusal "${plan.problems}")
  endif()
  _cuda_arch_auto_json(result list plan.architectures refusal refusal warnings plan.warnings)
  message("${result}")
endfunction()

file(READ "${CASES}" text)
string(REGEX MATCHALL "[^\n]+" cases "${text}")
foreach(case IN LISTS cases)
  plan_case("${case}")
endforeach()
