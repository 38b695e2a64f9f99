# The toolkit's optional programs.
_cuda_arch_auto_use(support)

# The first of the programs <name>... in the toolkit's <directories>, else on PATH; empty if none.
function(_cuda_arch_auto_find_tool out directories)
  _cuda_arch_auto_path_directories(path)
  list(TRANSFORM ARGN REPLACE ".+" "\\0.exe;\\0" OUTPUT_VARIABLE names)
  _cuda_arch_auto_first_file(tool "${directories};${path}" ${names})
  set(${out} "${tool}" PARENT_SCOPE)
endfunction()
