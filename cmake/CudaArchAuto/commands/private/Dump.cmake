# Prints the SASS and PTX in `files`, with the cuobjdump of `bin_dirs` or of PATH. Run by cmake -P.
cmake_minimum_required(VERSION 3.20)

include("${CMAKE_CURRENT_LIST_DIR}/../../Use.cmake")

_cuda_arch_auto_find_tool(cuobjdump "${bin_dirs}" cuobjdump)
_cuda_arch_auto_find_tool(nvdisasm "${bin_dirs}" nvdisasm)
if(NOT cuobjdump OR NOT nvdisasm)
  set(advice "On conda-forge they are cuda-cuobjdump and cuda-nvdisasm.")
  _cuda_arch_auto_fail("a dump needs cuobjdump and nvdisasm, in the toolkit or on PATH.\n${advice}")
endif()
# cuobjdump runs nvdisasm, and this is where it looks first.
get_filename_component(directory "${nvdisasm}" DIRECTORY)
set(ENV{NVDISASM_PATH} "${directory}")
set(dumped FALSE)
foreach(file IN LISTS files)
  execute_process(COMMAND "${cuobjdump}" --dump-sass "${file}" RESULT_VARIABLE sass_status)
  # A program with separable compilation keeps its PTX in a section that is not shown by default.
  execute_process(COMMAND "${cuobjdump}" --dump-ptx --all-fatbin "${file}" RESULT_VARIABLE ptx_status)
  if(sass_status EQUAL 0 OR ptx_status EQUAL 0)
    set(dumped TRUE)
  endif()
endforeach()
if(NOT dumped)
  _cuda_arch_auto_fail("${cuobjdump} found no device code in ${files}.")
endif()
