# The variables that a decision gives the project. Each function returns some of them, as a record
# for _cuda_arch_auto_publish.
_cuda_arch_auto_use(apply/ListVariable apply/Unshadow decide/ArchLists gather/settings/OwnValues platform support)

# The CUDA_ARCH_AUTO_* results, and CUDAToolkit_ROOT.
function(_cuda_arch_auto_result_variables record decision)
  set(CUDA_ARCH_AUTO_ARCHITECTURES "${${decision}.architectures}")
  _cuda_arch_auto_dotted(CUDA_ARCH_AUTO_GPUS "${${decision}.machine.gpus}")
  set(CUDA_ARCH_AUTO_DRIVER_VERSION "${${decision}.machine.driver}")
  set(CUDA_ARCH_AUTO_TOOLKIT_VERSION "${${decision}.toolkit.full_version}")
  set(CUDA_ARCH_AUTO_TOOLKIT_ROOT "${${decision}.toolkit.root}")
  set(CUDA_ARCH_AUTO_TOOLKIT_COMPONENTS "${${decision}.components}")
  set(CUDA_ARCH_AUTO_HOST_COMPILER "${${decision}.host}")
  set(CUDA_ARCH_AUTO_PROBE_STATUS "${${decision}.probe.status}")
  get_filename_component(runtime "${${decision}.runtime}" DIRECTORY)
  _cuda_arch_auto_run_path(CUDA_ARCH_AUTO_RPATH ${decision} ${${decision}.toolkit.library_dirs} ${runtime})
  _cuda_arch_auto_cache_arguments(CUDA_ARCH_AUTO_CACHE_ARGS ${decision})
  set(names "ARCHITECTURES;GPUS;DRIVER_VERSION;TOOLKIT_VERSION;TOOLKIT_ROOT;TOOLKIT_COMPONENTS")
  list(APPEND names "HOST_COMPILER;PROBE_STATUS;RPATH;CACHE_ARGS")
  list(TRANSFORM names PREPEND CUDA_ARCH_AUTO_)

  _cuda_arch_auto_users_value(own CUDAToolkit_ROOT)
  if(${decision}.settings.gets_root)
    set(CUDAToolkit_ROOT "${${decision}.root}")
    set(original.CUDAToolkit_ROOT "${own.normal}")
    list(APPEND names CUDAToolkit_ROOT original.CUDAToolkit_ROOT)
  endif()
  _cuda_arch_auto_return(${record} ${names})
endfunction()

# Those of the other arguments that are not among the system's own library directories.
function(_cuda_arch_auto_run_path out decision)
  set(directories ${ARGN} "")
  list(FILTER directories EXCLUDE REGEX "^$|^(/usr)?/lib(64)?(/[^/]*-linux-[^/]*)?$")
  _cuda_arch_auto_platform(platform)
  if(${decision}.settings.is_cross OR NOT platform.has_run_paths)
    set(directories "")
  endif()
  set(${out} "${directories}" PARENT_SCOPE)
endfunction()

# What ExternalProject's CMAKE_CACHE_ARGS takes for another project to build as <decision> says.
function(_cuda_arch_auto_cache_arguments out decision)
  set(arguments "-DCMAKE_CUDA_ARCHITECTURES:STRING=${${decision}.architectures}")
  list(APPEND arguments "-DCMAKE_CUDA_COMPILER:FILEPATH=${${decision}.compiler}")
  list(APPEND arguments "-DCUDAToolkit_ROOT:PATH=${${decision}.root}")
  if(${decision}.host)
    list(APPEND arguments "-DCMAKE_CUDA_HOST_COMPILER:FILEPATH=${${decision}.host}")
  endif()
  set(${out} "${arguments}" PARENT_SCOPE)
endfunction()

# The compilers, for CMake to identify.
function(_cuda_arch_auto_compiler_variables record decision)
  set(CMAKE_CUDA_COMPILER "${${decision}.compiler}")
  set(CMAKE_CUDA_COMPILER_ARG1 "${${decision}.settings.pins.arguments}")
  set(names CMAKE_CUDA_COMPILER)
  if(NOT CMAKE_CUDA_COMPILER_ARG1 STREQUAL "")
    list(APPEND names CMAKE_CUDA_COMPILER_ARG1)
  endif()
  _cuda_arch_auto_is_host(is_default "" ${decision})
  if(NOT ${decision}.settings.pins.host_name STREQUAL "-ccbin" AND (${decision}.settings.pins.host OR NOT is_default))
    _cuda_arch_auto_users_value(own CMAKE_CUDA_HOST_COMPILER)
    set(CMAKE_CUDA_HOST_COMPILER "${${decision}.host}")
    set(original.CMAKE_CUDA_HOST_COMPILER "${own.normal}")
    list(APPEND names CMAKE_CUDA_HOST_COMPILER original.CMAKE_CUDA_HOST_COMPILER)
  endif()
  _cuda_arch_auto_return(${record} ${names})
endfunction()

# Whether nvcc comes to the host compiler of <decision> when it is given <compiler>, or none if that
# is empty. Plain CMake gives it none, and the compile lines are to be the same.
function(_cuda_arch_auto_is_host out compiler decision)
  if(compiler STREQUAL "" AND NOT ${decision}.toolkit.wrapper AND NOT ${decision}.toolkit.kind STREQUAL "scattered")
    _cuda_arch_auto_platform(platform)
    _cuda_arch_auto_program(compiler ${platform.default_host})
  endif()
  get_filename_component(compiler "${compiler}" REALPATH)
  get_filename_component(host "${${decision}.host}" REALPATH)
  string(REPLACE "g++" gcc compiler "${compiler}")
  string(REPLACE "g++" gcc host "${host}")
  string(COMPARE EQUAL "${compiler}" "${host}" is_same)
  set(${out} ${is_same} PARENT_SCOPE)
endfunction()

# The list, and what CMake has learnt of the compiler where that has to be put right.
function(_cuda_arch_auto_language_variables record decision)
  set(original.CMAKE_CUDA_ARCHITECTURES "${${decision}.settings.projects_list}")
  _cuda_arch_auto_list_variable(CMAKE_CUDA_ARCHITECTURES original.CMAKE_CUDA_ARCHITECTURES "" ${decision})
  _cuda_arch_auto_link_directories(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES ${decision})
  _cuda_arch_auto_unshadow(
    CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES "${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}" ${decision}
  )
  set(names CMAKE_CUDA_ARCHITECTURES original.CMAKE_CUDA_ARCHITECTURES)
  list(APPEND names CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES)
  if(NOT ${decision}.settings.is_guest AND NOT CMAKE_CUDA_HOST_COMPILER AND ${decision}.host)
    set(CMAKE_CUDA_HOST_COMPILER "${${decision}.host}") # By now it changes no compile line.
    _cuda_arch_auto_keep(UNSAID_HOST "${${decision}.host}")
    set(original.CMAKE_CUDA_HOST_COMPILER "")
    list(APPEND names CMAKE_CUDA_HOST_COMPILER original.CMAKE_CUDA_HOST_COMPILER)
  endif()
  _cuda_arch_auto_return(${record} ${names})
endfunction()

# What the C++ compiler is told to search when it links CUDA code. CMake's own list loses a toolkit
# whose path has a space. And it has every directory of the host compiler, whose C and C++ libraries
# would replace the C++ compiler's own: of those, only a newer C++ runtime is wanted.
function(_cuda_arch_auto_link_directories out decision)
  set(directories "${CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES}")
  if(NOT ${decision}.other_cxx_compiler)
    list(REMOVE_ITEM directories ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} "")
    list(APPEND directories ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
  elseif(NOT ${decision}.runtime STREQUAL "")
    _cuda_arch_auto_link_as(link "${${decision}.runtime}" cxx-runtime/libstdc++.so)
    get_filename_component(directory "${link}" DIRECTORY)
    list(APPEND directories "${directory}")
  endif()
  set(${out} "${directories}" PARENT_SCOPE)
endfunction()

# Makes a link to <file> at the relative path <name> in the build tree, and gives its full path.
function(_cuda_arch_auto_link_as out file name)
  _cuda_arch_auto_work_directory(work)
  get_filename_component(directory "${work}/${name}" DIRECTORY)
  file(MAKE_DIRECTORY "${directory}")
  file(CREATE_LINK "${file}" "${work}/${name}" SYMBOLIC COPY_ON_ERROR)
  set(${out} "${work}/${name}" PARENT_SCOPE)
endfunction()
