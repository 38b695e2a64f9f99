# Loading the other files. Each starts by naming those that it uses, apart from the small ones that all get from here.

# Loads each file, such as decide/Repair, once. CMake would parse all of it again before it reached an include_guard.
function(_cuda_arch_auto_use)
  foreach(name IN LISTS ARGN)
    get_property(is_loaded GLOBAL PROPERTY _cuda_arch_auto.loaded.${name} SET)
    if(NOT is_loaded)
      set_property(GLOBAL PROPERTY _cuda_arch_auto.loaded.${name} TRUE)
      include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.cmake")
    endif()
  endforeach()
endfunction()

_cuda_arch_auto_use(support/Files support/Json support/Lists support/Messages support/Notes support/Process)
_cuda_arch_auto_use(support/Record support/Text platform/Platform)
_cuda_arch_auto_use(data/Table data/Archs data/Components data/DriverCodes data/Features data/Products data/Releases)
