# Answers `cuda-arch-auto probe` with the probe's answer, and with what is amiss.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/Use.cmake")
_cuda_arch_auto_use(decide/ArchLists)

include("${CMAKE_CURRENT_LIST_DIR}/Machine.cmake")

unset(ENV{CUDA_ARCH_AUTO_MACHINE})
_cuda_arch_auto_requested_machine(machine)
_cuda_arch_auto_machine_trouble(trouble machine)

# The file has only what a decision reads, so that like machines give like files.
set(devices "")
set(index 0)
foreach(gpu IN LISTS machine.devices)
  if(gpu)
    string(JSON name GET "${machine.json}" devices ${index} name)
    _cuda_arch_auto_dotted(dotted ${gpu})
    _cuda_arch_auto_json(device name name compute_capability dotted)
    string(APPEND devices ",${device}")
  endif()
  math(EXPR index "${index} + 1")
endforeach()
set(format 1)
set(driver "")
if(machine.driver)
  set(driver TEXT driver_cuda machine.driver)
endif()
_cuda_arch_auto_json(file JSON format format ${driver} ITEMS devices devices)
_cuda_arch_auto_json(reply trouble trouble status machine.status JSON file file)
_cuda_arch_auto_reply("${reply}")
