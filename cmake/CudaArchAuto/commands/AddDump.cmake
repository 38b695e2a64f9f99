#[[
cuda_arch_auto_add_dump(<target>)

Adds the target <target>-dump, which builds <target> and prints the SASS and PTX in it. cuobjdump is looked for only
then, so a toolkit without it still configures.
#]]
_cuda_arch_auto_use(apply/Current commands/private/Arguments)

function(cuda_arch_auto_add_dump target)
  _cuda_arch_auto_parse_arguments(cuda_arch_auto_add_dump 1 "" "" "")
  _cuda_arch_auto_built_target(target type cuda_arch_auto_add_dump "${target}")
  _cuda_arch_auto_current(decision cuda_arch_auto_add_dump)
  set(files "$<TARGET_FILE:${target}>")
  if(type STREQUAL "OBJECT_LIBRARY")
    set(files "$<TARGET_OBJECTS:${target}>")
  endif()
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/private/Dump.cmake")
  add_custom_target(
    ${target}-dump
    COMMAND "${CMAKE_COMMAND}" "-Dfiles=${files}" "-Dbin_dirs=${decision.toolkit.bin_dirs}" -P "${script}"
    COMMENT "SASS and PTX of ${target}"
    USES_TERMINAL
    VERBATIM
  )
  add_dependencies(${target}-dump ${target})
endfunction()
