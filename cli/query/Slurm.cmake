# Answers `cuda-arch-auto probe --slurm` with the reply of Probe.cmake for each kind of GPU node.
cmake_minimum_required(VERSION 3.20)

include("${MODULES}/Use.cmake")
_cuda_arch_auto_use(gather/gpu/Launcher)

include("${CMAKE_CURRENT_LIST_DIR}/SlurmNodes.cmake")

# The command that runs Probe.cmake on the first node of <kind> to be free.
function(_cuda_arch_auto_probe_kind out cluster kinds kind)
  set(others "${${cluster}.nodes}")
  list(REMOVE_ITEM others ${${kinds}.up.${kind}})
  list(JOIN others "," others)
  list(TRANSFORM others PREPEND --exclude=)
  list(JOIN ${kinds}.partitions.${kind} "," partitions)
  # Inside a job, srun would start a step of that job.
  string(
    JOIN " "
    launcher
    env
    --unset=SLURM_JOB_ID
    --unset=SLURM_JOBID
    srun
    --job-name=cuda-arch-auto
    --nodes=1
    --ntasks=1
    --time=2
    --partition=${partitions}
    --gres=${${kinds}.gres.${kind}}
    ${others}
  )
  _cuda_arch_auto_glob(request "${EXCHANGE}" "*.request")
  file(COPY ${request} DESTINATION "${EXCHANGE}/${kind}")
  set(
    ${out}
    "${CMAKE_COMMAND}"
    --log-level=WARNING
    "-DMODULES=${MODULES}"
    "-DEXCHANGE=${EXCHANGE}/${kind}"
    "-DCUDA_ARCH_AUTO_LAUNCHER=${launcher}"
    -P
    "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Probe.cmake"
    PARENT_SCOPE
  )
endfunction()

_cuda_arch_auto_launcher(route)
_cuda_arch_auto_refuse_if("${route.refusal}")
_cuda_arch_auto_argument(partition partition)
_cuda_arch_auto_slurm_nodes(cluster "${partition}")
_cuda_arch_auto_slurm_kinds(found cluster)
if(found.kinds STREQUAL "")
  list(TRANSFORM partition PREPEND " in the partition ")
  _cuda_arch_auto_refuse_if("Slurm lists no node with GPUs${partition}.")
endif()

# The commands of a pipeline run at the same time.
set(pipeline "")
foreach(kind IN LISTS found.kinds)
  if(NOT found.up.${kind} STREQUAL "")
    list(GET found.up.${kind} 0 node)
    _cuda_arch_auto_say("waiting up to ${route.queue_timeout} s for a node like ${node}")
    _cuda_arch_auto_probe_kind(command cluster found ${kind})
    string(APPEND pipeline ";COMMAND;${command}")
  endif()
endforeach()
if(NOT pipeline STREQUAL "")
  _cuda_arch_auto_execute(ran ${pipeline})
endif()

set(items "")
foreach(kind IN LISTS found.kinds)
  set(reply "")
  set(refusal "${ran.errors}")
  if(EXISTS "${EXCHANGE}/${kind}/reply.json")
    file(READ "${EXCHANGE}/${kind}/reply.json" reply)
  elseif(EXISTS "${EXCHANGE}/${kind}/refusal")
    file(READ "${EXCHANGE}/${kind}/refusal" refusal)
    # The lines before the launcher's own words name an input that the user did not set.
    string(REGEX REPLACE "^[^\n]*\n[^\n]*\n(.*)" "\\1" refusal "${refusal}")
  endif()
  _cuda_arch_auto_json(
    item refusal refusal LIST up found.up.${kind} down found.down.${kind} JSON reply reply
  )
  string(APPEND items ",${item}")
endforeach()
_cuda_arch_auto_json(reply ITEMS kinds items)
_cuda_arch_auto_reply("${reply}")
