# Changing variables of a directory that CMake has finished reading, which no command does. But get_directory_property
# fires a watch in that directory's scope. The caller has to read them again to know whether this worked.
_cuda_arch_auto_use(apply/Current)

function(_cuda_arch_auto_set_in_directory directory record)
  _cuda_arch_auto_is_first(is_first watching.directories)
  if(is_first)
    variable_watch(_cuda_arch_auto_visit _cuda_arch_auto_on_visit)
  endif()
  _cuda_arch_auto_remember(change ${record})
  get_directory_property(ignored DIRECTORY "${directory}" DEFINITION _cuda_arch_auto_visit)
endfunction()

function(_cuda_arch_auto_on_visit)
  _cuda_arch_auto_recall(change change)
  _cuda_arch_auto_publish(change)
endfunction()
