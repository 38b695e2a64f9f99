# The C++ compilers that could serve as nvcc's host compiler.
_cuda_arch_auto_use(support/Files)

# The compilers in the toolkit's <bin_dirs> and on the system, each once: conda's, GCC from the
# newest down, then clang.
function(_cuda_arch_auto_installed_compilers out bin_dirs)
  _cuda_arch_auto_path_directories(path)
  _cuda_arch_auto_glob(toolsets /opt/rh "*toolset-*/root/usr/bin")
  set(conda "")
  if(IS_DIRECTORY "$ENV{CONDA_PREFIX}/bin")
    set(conda "$ENV{CONDA_PREFIX}/bin")
  endif()
  cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
  set(found "")
  foreach(directory IN LISTS bin_dirs conda path toolsets)
    _cuda_arch_auto_glob(here "${directory}" "*++*" cl.exe)
    list(APPEND found ${here})
  endforeach()

  set(compilers "")
  set(seen "")
  set(version "-?[0-9][0-9.]*")
  foreach(
    name
    IN
    ITEMS
      "cl\\.exe"
      "${processor}-conda[^/]*-g\\+\\+"
      "g\\+\\+"
      "g\\+\\+${version}"
      "clang\\+\\+"
      "clang\\+\\+${version}"
  )
    set(matching "${found}")
    list(FILTER matching INCLUDE REGEX "/${name}$")
    foreach(compiler IN LISTS matching)
      get_filename_component(real "${compiler}" REALPATH)
      if(EXISTS "${real}" AND NOT real IN_LIST seen AND NOT real MATCHES "ccache$")
        list(APPEND seen "${real}")
        list(APPEND compilers "${compiler}")
      endif()
    endforeach()
  endforeach()
  set(${out} "${compilers}" PARENT_SCOPE)
endfunction()

# The libstdc++ that <compiler> links with, by its full version; empty if it has none.
function(_cuda_arch_auto_cxx_runtime out compiler)
  execute_process(
    COMMAND "${compiler}" -print-file-name=libstdc++.so
    OUTPUT_VARIABLE library
    OUTPUT_STRIP_TRAILING_WHITESPACE
    ERROR_QUIET
  )
  get_filename_component(library "${library}" REALPATH)
  if(NOT library MATCHES "/libstdc\\+\\+\\.so\\.[0-9.]+$")
    set(library "")
  endif()
  set(${out} "${library}" PARENT_SCOPE)
endfunction()

# The libstdc++ of <host> if it is newer than that of <cxx>, so that programs with code from both
# have to link with it and load it; otherwise empty.
function(_cuda_arch_auto_newer_runtime out host cxx)
  _cuda_arch_auto_cxx_runtime(hosts "${host}")
  _cuda_arch_auto_cxx_runtime(projects "${cxx}")
  string(REGEX MATCH "[0-9][0-9.]*$" hosts_version "${hosts}")
  string(REGEX MATCH "[0-9][0-9.]*$" projects_version "${projects}")
  if(projects STREQUAL "" OR hosts_version VERSION_LESS_EQUAL projects_version)
    set(hosts "")
  endif()
  set(${out} "${hosts}" PARENT_SCOPE)
endfunction()

# Whether <program> is a compiler itself, so that its stamp shows every change: scripts are small.
function(_cuda_arch_auto_is_real_compiler out program)
  get_filename_component(file "${program}" REALPATH)
  set(${out} FALSE PARENT_SCOPE)
  if(EXISTS "${file}" AND NOT file MATCHES "ccache(\\.exe)?$")
    file(SIZE "${file}" size)
    if(size GREATER 100000)
      set(${out} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()
