# The kinds of GPU node in a Slurm cluster.

include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Exchange.cmake")

# The nodes with GPUs in <partition>, or in all partitions if it is empty. The record has the
# `nodes`, and for each one its `gres`, `features` and `size`, the partitions that it is a `member`
# of, and the `partitions` in which it can take a job.
function(_cuda_arch_auto_slurm_nodes record partition)
  list(TRANSFORM partition PREPEND --partition=)
  _cuda_arch_auto_execute(
    ran COMMAND sinfo --noheader --Node "--format=%N|%R|%a|%t|%G|%f|%c %m" ${partition} TIMEOUT 120
  )
  if(NOT ran.status EQUAL 0)
    string(STRIP "${ran.errors}" words)
    _cuda_arch_auto_refuse_if("cannot list Slurm's nodes: sinfo failed (${ran.status}).\n${words}")
  endif()
  _cuda_arch_auto_clear(nodes details)
  string(REGEX REPLACE "\\([^)]*\\)|[][;]" "" listing "${ran.output}")
  string(REGEX MATCHALL "[^\n]+" rows "${listing}")
  list(FILTER rows INCLUDE REGEX "^[^|]*\\|[^|]*\\|[^|]*\\|[^|]*\\|([^|]*,)?gpu[:,|]")
  foreach(row IN LISTS rows)
    string(REPLACE "|" ";" row "${row}")
    list(POP_FRONT row node in availability state)
    if(NOT DEFINED gres.${node})
      list(APPEND nodes ${node})
      list(POP_FRONT row gres.${node} features.${node} size.${node})
      _cuda_arch_auto_clear(member.${node} partitions.${node})
    endif()
    list(APPEND member.${node} ${in})
    # A star after the state means that the node does not answer.
    if(availability STREQUAL "up" AND NOT state MATCHES "^(down|dr|fail|futr|inval|maint)|[*$]")
      list(APPEND partitions.${node} ${in})
    endif()
  endforeach()
  foreach(
    field
    IN
    ITEMS gres features size member partitions
  )
    list(TRANSFORM nodes PREPEND ${field}. OUTPUT_VARIABLE fields)
    list(APPEND details ${fields})
  endforeach()
  _cuda_arch_auto_return(${record} nodes ${details})
endfunction()

# Groups the nodes of <cluster> by GPU type and features. Where the site gives no type, their size
# and partitions tell them apart too. The record has the `kinds`, and for each one the `gres` to ask
# for, the nodes that are `up` with their `partitions`, and those that are `down`.
function(_cuda_arch_auto_slurm_kinds record cluster)
  _cuda_arch_auto_clear(kinds details)
  foreach(node IN LISTS ${cluster}.nodes)
    set(partitions "${${cluster}.partitions.${node}}")
    string(REPLACE "," ";" resources "${${cluster}.gres.${node}}")
    list(FILTER resources INCLUDE REGEX "^gpu(:|$)")
    foreach(resource IN LISTS resources)
      string(REGEX REPLACE "(:no_consume)?:[0-9]+$" "" type "${resource}")
      set(traits "${type} ${${cluster}.features.${node}}")
      if(type STREQUAL "gpu")
        string(APPEND traits " ${resource} ${${cluster}.size.${node}} ${${cluster}.member.${node}}")
      endif()
      string(SHA1 kind "${traits}")
      if(NOT kind IN_LIST kinds)
        list(APPEND kinds ${kind})
        set(gres.${kind} "${type}:1")
        _cuda_arch_auto_clear(up.${kind} down.${kind} partitions.${kind})
        list(APPEND details gres.${kind} up.${kind} down.${kind} partitions.${kind})
      endif()
      if(partitions STREQUAL "")
        list(APPEND down.${kind} ${node})
      else()
        list(APPEND up.${kind} ${node})
        list(APPEND partitions.${kind} ${partitions})
        list(REMOVE_DUPLICATES partitions.${kind})
      endif()
    endforeach()
  endforeach()
  _cuda_arch_auto_return(${record} kinds ${details})
endfunction()
