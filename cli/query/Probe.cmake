# Answers `cuda-arch-auto probe` with a machine file. It has only what a decision reads, so that
# like machines give like files.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/Use.cmake")
_cuda_arch_auto_use(decide/ArchLists support/Text)

include("${CMAKE_CURRENT_LIST_DIR}/Machine.cmake")

unset(ENV{CUDA_ARCH_AUTO_MACHINE})
_cuda_arch_auto_requested_machine(machine)
_cuda_arch_auto_machine_trouble(trouble machine)

_cuda_arch_auto_reply("" "{")
_cuda_arch_auto_reply_text(trouble "${trouble}")
_cuda_arch_auto_reply_text(status ${machine.status})
_cuda_arch_auto_reply(file "{")
_cuda_arch_auto_reply(format 1)
if(machine.driver)
  _cuda_arch_auto_reply_text(driver_cuda ${machine.driver})
endif()
_cuda_arch_auto_reply(devices "[")
set(index 0)
foreach(gpu IN LISTS machine.devices)
  if(gpu)
    string(JSON name GET "${machine.json}" devices ${index} name)
    _cuda_arch_auto_dotted(dotted ${gpu})
    _cuda_arch_auto_json_object(device name name compute_capability dotted)
    _cuda_arch_auto_reply("" "${device}")
  endif()
  math(EXPR index "${index} + 1")
endforeach()
_cuda_arch_auto_reply_end("]}}")
