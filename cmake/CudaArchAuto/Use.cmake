# Loading the other files. Each of them starts by naming those whose functions or tables it uses.

# Loads the files <name>..., such as decide/Repair, unless that has been done. CMake would parse a
# whole file again before it reached an include_guard.
function(_cuda_arch_auto_use)
  foreach(name IN LISTS ARGN)
    get_property(is_loaded GLOBAL PROPERTY _cuda_arch_auto.loaded.${name} SET)
    if(NOT is_loaded)
      set_property(GLOBAL PROPERTY _cuda_arch_auto.loaded.${name} TRUE)
      include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.cmake")
    endif()
  endforeach()
endfunction()
