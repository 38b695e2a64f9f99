# Loading the other files. Each of them starts by naming those whose functions or tables it uses.

# Loads each <name>, unless that has been done: a file such as decide/Repair, or all of a folder such as support.
# CMake would parse a whole file again before it reached an include_guard.
function(_cuda_arch_auto_use)
  foreach(name IN LISTS ARGN)
    get_property(is_loaded GLOBAL PROPERTY _cuda_arch_auto.loaded.${name} SET)
    set_property(GLOBAL PROPERTY _cuda_arch_auto.loaded.${name} TRUE)
    if(NOT is_loaded AND name MATCHES "/")
      include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.cmake")
    elseif(NOT is_loaded)
      string(REGEX REPLACE "[[*?]" "[\\0]" root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
      file(GLOB files RELATIVE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" "${root}/${name}/*.cmake")
      string(REPLACE ".cmake" "" files "${files}")
      _cuda_arch_auto_use(${files})
    endif()
  endforeach()
endfunction()
