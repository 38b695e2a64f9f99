# Answers `cuda-arch-auto inspect`. Besides the options, the request has the tables of Judge.cmake.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/Use.cmake")
_cuda_arch_auto_use(decide/ArchLists decide/Spelling)

include("${CMAKE_CURRENT_LIST_DIR}/Judge.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Subjects.cmake")

# The `architectures` that give each of <gpus> SASS of its own, and in words the `toolkits` that
# build them, which is empty if the tables lack one of the GPUs.
function(_cuda_arch_auto_rebuild_advice record gpus)
  _cuda_arch_auto_clear(entries firsts lasts)
  foreach(gpu IN LISTS gpus)
    _cuda_arch_auto_read_entry(entry sm_${gpu})
    _cuda_arch_auto_releases_of(span ${gpu})
    list(APPEND entries ${entry})
    list(APPEND firsts "=${span.first}")
    list(APPEND lasts ${span.last})
  endforeach()
  _cuda_arch_auto_with_ptx(architectures "${entries}")
  _cuda_arch_auto_sorted(firsts ${firsts})
  _cuda_arch_auto_sorted(lasts ${lasts})
  string(REGEX MATCH "[0-9.]+$" first "${firsts}")
  string(REGEX MATCH "^[0-9.]+" last "${lasts}")
  if("=" IN_LIST firsts)
    set(toolkits "")
  elseif(NOT last)
    set(toolkits "CUDA ${first} or newer")
  elseif(last VERSION_LESS first)
    set(toolkits "as two builds: no one CUDA release has all of these")
  else()
    set(toolkits "CUDA ${first} to ${last}")
  endif()
  _cuda_arch_auto_return(${record} architectures toolkits)
endfunction()

_cuda_arch_auto_subjects(subjects)
_cuda_arch_auto_clear(gpus drivers rebuild.architectures rebuild.toolkits)
if(subjects.gpus)
  _cuda_arch_auto_rebuild_advice(rebuild "${subjects.gpus}")
endif()
foreach(gpu IN LISTS subjects.gpus)
  _cuda_arch_auto_verdicts_json(item subjects ${gpu} ${subjects.is_local})
  string(APPEND gpus ",${item}")
  _cuda_arch_auto_sorted(drivers ${drivers} ${subjects.driver.${gpu}})
endforeach()
string(REGEX MATCH "^[0-9.]+" oldest_driver "${drivers}")
_cuda_arch_auto_libraries_json(libraries "${oldest_driver}" ${subjects.is_local})

# gersemi: off
_cuda_arch_auto_json(reply
  note subjects.note  rebuild_with rebuild.architectures  toolkits rebuild.toolkits
  oldest_driver oldest_driver  ITEMS gpus gpus  JSON libraries libraries)
# gersemi: on
_cuda_arch_auto_reply("${reply}")
