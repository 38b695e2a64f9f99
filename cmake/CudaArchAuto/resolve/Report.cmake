# cuda-arch-auto.json, with every fact and every rejected toolkit.
_cuda_arch_auto_use(decide/ArchLists support/Text)

# <decision> as JSON. With its `format`, `driver_cuda` and `devices` it is a machine file too.
function(_cuda_arch_auto_report out decision)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../Version.cmake")
  set(d ${decision})
  _cuda_arch_auto_report_devices(devices ${d}.machine)
  _cuda_arch_auto_json_array(files "${${d}.settings.machine}")
  _cuda_arch_auto_json_array(architectures "${${d}.architectures}")
  _cuda_arch_auto_json_array(targets "${${d}.toolkit.archs}")
  _cuda_arch_auto_json_array(components "${${d}.components}")
  _cuda_arch_auto_json_array(include_dirs "${${d}.toolkit.include_dirs}")
  _cuda_arch_auto_json_array(library_dirs "${${d}.toolkit.library_dirs}")
  # gersemi: off
  _cuda_arch_auto_json_object(json
    version CUDA_ARCH_AUTO_VERSION  driver_cuda ${d}.machine.driver  why ${d}.request.why
    warnings ${d}.warnings  error ${d}.refusal)
  _cuda_arch_auto_json_object(request
    source ${d}.settings.asked_in  targets ${d}.settings.asked  minimum ${d}.settings.minimum
    fallback ${d}.settings.fallback  variant ${d}.settings.variant)
  _cuda_arch_auto_json_object(driver
    status ${d}.machine.status  library ${d}.machine.library  cause ${d}.machine.cause
    fix ${d}.machine.fix)
  _cuda_arch_auto_json_object(toolkit
    version ${d}.toolkit.version  full_version ${d}.toolkit.full_version  root ${d}.toolkit.root
    nvcc ${d}.toolkit.nvcc  layout ${d}.toolkit.kind  compiler ${d}.compiler  why ${d}.toolkit_why)
  _cuda_arch_auto_json_object(host path ${d}.host  why ${d}.host_why  cxx_runtime ${d}.runtime)
  _cuda_arch_auto_json_object(probe status ${d}.probe.status  detail ${d}.probe.text)
  _cuda_arch_auto_json_extend(toolkit
    targets targets  components components  include_dirs include_dirs  library_dirs library_dirs)
  set(format 1)
  set(rejected "[${${d}.rejected}]")
  _cuda_arch_auto_json_extend(json
    format format  architectures architectures  devices devices  machine_files files
    request request  driver driver  toolkit toolkit  host_compiler host  probe probe
    rejected rejected)
  # gersemi: on
  string(JSON json GET "[${json}]" 0) # This escapes what is left to escape, and indents.
  set(${out} "${json}" PARENT_SCOPE)
endfunction()

# Adds members to the JSON object in <variable>: pairs of a key and a variable that holds JSON.
function(_cuda_arch_auto_json_extend _variable)
  string(REGEX REPLACE "}$" "" _object "${${_variable}}")
  while(ARGN)
    list(POP_FRONT ARGN _key _value)
    string(APPEND _object ", \"${_key}\": ${${_value}}")
  endwhile()
  set(${_variable} "${_object}}" PARENT_SCOPE)
endfunction()

# Each kind of GPU in <machine>, with its count and the oldest driver that it was found with.
function(_cuda_arch_auto_report_devices out machine)
  set(items "")
  set(separator "")
  foreach(gpu IN LISTS ${machine}.gpus)
    _cuda_arch_auto_dotted(dotted ${gpu})
    string(REGEX REPLACE " \\([0-9.]+\\)$" "" name "${${machine}.label.${gpu}}")
    _cuda_arch_auto_count(count ${gpu} "${${machine}.devices}")
    _cuda_arch_auto_json_object(
      item name name compute_capability dotted driver_cuda ${machine}.driver.${gpu}
    )
    _cuda_arch_auto_json_extend(item count count)
    string(APPEND items "${separator}${item}")
    set(separator ", ")
  endforeach()
  set(${out} "[${items}]" PARENT_SCOPE)
endfunction()
