# CMake looks its own modules up by name, first on CMAKE_MODULE_PATH. The folders language/ and
# package/ hold stand-ins for some of them, which run the real ones. Each folder is on that path only
# while CMake looks, so the project sees no change and may overwrite the path.

# Puts <folder> on the module path of the calling function's caller if <is_wanted>, or takes it off.
# A macro, so that it reaches that far.
macro(_cuda_arch_auto_set_stand_ins folder is_wanted)
  _cuda_arch_auto_module_path(_path ${folder} ${is_wanted})
  if(_path STREQUAL "${CMAKE_MODULE_PATH}")
    # Nothing changes.
  elseif(_path STREQUAL "$CACHE{CMAKE_MODULE_PATH}")
    unset(CMAKE_MODULE_PATH PARENT_SCOPE)
  else()
    set(CMAKE_MODULE_PATH "${_path}" PARENT_SCOPE)
  endif()
endmacro()

function(_cuda_arch_auto_module_path out folder is_wanted)
  set(path "${CMAKE_MODULE_PATH}")
  list(REMOVE_ITEM path "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}")
  if(is_wanted)
    list(PREPEND path "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}")
  endif()
  set(${out} "${path}" PARENT_SCOPE)
endfunction()

# The same for a stand-in itself, which is not a function.
function(_cuda_arch_auto_stand_ins folder is_wanted)
  _cuda_arch_auto_set_stand_ins(${folder} ${is_wanted})
endfunction()
