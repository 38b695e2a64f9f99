# CMake looks its own modules up first on CMAKE_MODULE_PATH. language/ and package/ hold stand-ins, which run the real
# ones. Each folder is on that path only while CMake looks, so the project sees no change and may overwrite the path.

# Puts <folder> on the module path of the calling function's caller if <is_wanted>, or takes it off. That takes a macro.
# The calling function has to be in this directory.
macro(_cuda_arch_auto_set_stand_ins folder is_wanted)
  set(_path "${CMAKE_MODULE_PATH}")
  list(REMOVE_ITEM _path "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}")
  if(${is_wanted})
    list(PREPEND _path "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}")
  endif()
  if(_path STREQUAL "${CMAKE_MODULE_PATH}")
    # Nothing changes.
  elseif(_path STREQUAL "$CACHE{CMAKE_MODULE_PATH}")
    unset(CMAKE_MODULE_PATH PARENT_SCOPE)
  else()
    set(CMAKE_MODULE_PATH "${_path}" PARENT_SCOPE)
  endif()
endmacro()

# The same for a stand-in itself, which is not a function.
function(_cuda_arch_auto_stand_ins folder is_wanted)
  _cuda_arch_auto_set_stand_ins(${folder} ${is_wanted})
endfunction()
