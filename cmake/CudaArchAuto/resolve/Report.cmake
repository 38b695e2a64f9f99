# The one JSON form of a decision: cuda-arch-auto.json, from which the command renders too.
_cuda_arch_auto_use(decide/ArchLists)

# The decision <d> as JSON. With its `format`, `driver_cuda` and `devices` it is a machine file too.
function(_cuda_arch_auto_report out d)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../Version.cmake")
  # Each kind of GPU, with its count and the oldest driver that it was found with.
  set(devices "")
  foreach(gpu IN LISTS ${d}.machine.gpus)
    _cuda_arch_auto_dotted(dotted ${gpu})
    string(REGEX REPLACE " \\([0-9.]+\\)$" "" name "${${d}.machine.label.${gpu}}")
    _cuda_arch_auto_count(n ${gpu} "${${d}.machine.devices}")
    _cuda_arch_auto_json(item name name compute_capability dotted driver_cuda ${d}.machine.driver.${gpu} JSON count n)
    string(APPEND devices ",${item}")
  endforeach()
  set(format 1)
  # gersemi: off
  _cuda_arch_auto_json(request
    source ${d}.settings.asked_in  targets ${d}.settings.asked  minimum ${d}.settings.minimum
    fallback ${d}.settings.fallback  variant ${d}.settings.variant)
  _cuda_arch_auto_json(driver
    status ${d}.machine.status  library ${d}.machine.library  cause ${d}.machine.cause  fix ${d}.machine.fix)
  _cuda_arch_auto_json(toolkit
    version ${d}.toolkit.version  full_version ${d}.toolkit.full_version  root ${d}.toolkit.root  nvcc ${d}.toolkit.nvcc
    layout ${d}.toolkit.kind  compiler ${d}.compiler  shadow ${d}.shadow  why ${d}.toolkit_why
    LIST targets ${d}.toolkit.archs  components ${d}.components
    include_dirs ${d}.toolkit.include_dirs  library_dirs ${d}.toolkit.library_dirs)
  _cuda_arch_auto_json(host path ${d}.host  why ${d}.host_why  cxx_runtime ${d}.runtime)
  _cuda_arch_auto_json(probe status ${d}.probe.status  detail ${d}.probe.text)
  _cuda_arch_auto_json(json
    version CUDA_ARCH_AUTO_VERSION  driver_cuda ${d}.machine.driver  why ${d}.request.why
    warnings ${d}.warnings  error ${d}.refusal  error_kind ${d}.refusal_kind
    LIST architectures ${d}.architectures  machine_files ${d}.settings.machine
    JSON format format  request request  driver driver  toolkit toolkit  host_compiler host  probe probe
    ITEMS devices devices  rejected ${d}.rejected)
  # gersemi: on
  string(JSON json GET "[${json}]" 0) # This indents it.
  set(${out} "${json}" PARENT_SCOPE)
endfunction()
