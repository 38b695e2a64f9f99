# A toolkit as a set of directories, and the libraries and components in them.
_cuda_arch_auto_use(data/Components data/Table support/Files support/Record)

# The directories of the toolkit whose nvcc lies in <here> and works with <profile>:
#   root, bin_dirs, include_dirs, library_dirs, stub_dirs, cicc, libdevice
#   path_ptxas   the assembler that nvcc would run, which on Debian depends on PATH
#   kind         installer, conda, wheel, hpc-sdk, scattered (Debian's, over /usr) or split
function(_cuda_arch_auto_layout layout here version profile)
  get_filename_component(root "${here}" DIRECTORY)
  set(bin_dirs "${here}")
  _cuda_arch_auto_flag_directories(
    include_dirs
    "${${profile}.INCLUDES} ${${profile}.SYSTEM_INCLUDES}"
  )
  _cuda_arch_auto_flag_directories(library_dirs "${${profile}.LIBRARIES}")
  set(stub_dirs "${library_dirs}")
  list(FILTER stub_dirs INCLUDE REGEX "/stubs$")
  list(FILTER library_dirs EXCLUDE REGEX "/stubs$")
  get_filename_component(math "${root}/../../math_libs/${version}" ABSOLUTE)

  set(kind installer)
  if(here MATCHES "^(.*)/lib/nvidia-cuda-toolkit/bin$")
    set(kind scattered)
    set(root "${CMAKE_MATCH_1}")
    list(APPEND bin_dirs "${root}/bin")
    list(APPEND include_dirs "${root}/include")
  elseif(EXISTS "${root}/conda-meta")
    set(kind conda)
  elseif(root MATCHES "/nvidia/cu[0-9]+$" OR (NOT library_dirs AND EXISTS "${root}/lib"))
    set(kind wheel)
    _cuda_arch_auto_add_directories(library_dirs "${root}/lib")
  elseif(NOT version STREQUAL "" AND IS_DIRECTORY "${math}")
    set(kind hpc-sdk)
    _cuda_arch_auto_add_directories(include_dirs "${math}/include")
    _cuda_arch_auto_add_directories(library_dirs "${math}/lib64")
  endif()

  set(path_ptxas "${${profile}.ptxas}")
  _cuda_arch_auto_first_file(cicc "${${profile}.CICC_PATH};${root}/nvvm/bin;${here}" cicc.exe cicc)
  get_filename_component(cicc "${cicc}" REALPATH)
  set(libdevice "")
  _cuda_arch_auto_add_directories(libdevice "${${profile}.NVVMIR_LIBRARY_DIR}")
  _cuda_arch_auto_return(
    ${layout}
    root bin_dirs include_dirs library_dirs stub_dirs cicc libdevice path_ptxas kind
  )
endfunction()

# Makes <layout> a split one if the directories <parts> hold a component that it lacks, as the
# packages of Nix and Spack do.
function(_cuda_arch_auto_add_parts layout parts)
  if(parts STREQUAL "")
    return()
  endif()
  _cuda_arch_auto_copy(whole ${layout})
  foreach(part IN LISTS parts)
    _cuda_arch_auto_add_directories(whole.include_dirs "${part}/include" "${part}/include/cccl")
    _cuda_arch_auto_add_directories(whole.library_dirs "${part}/lib64" "${part}/lib")
    _cuda_arch_auto_add_directories(whole.stub_dirs "${part}/lib64/stubs" "${part}/lib/stubs")
  endforeach()
  _cuda_arch_auto_keys(all components)
  _cuda_arch_auto_components_of(before ${layout} "${all}")
  _cuda_arch_auto_components_of(after whole "${all}")
  if(NOT before STREQUAL after)
    set(whole.kind split)
    _cuda_arch_auto_pass_on(${layout} whole)
  endif()
endfunction()

# Whether <toolkit> has no runtime library for 64-bit Arm, whose number in an ELF header is 0xb7.
function(_cuda_arch_auto_lacks_arm_files out toolkit)
  _cuda_arch_auto_library(cudart ${toolkit} cudart)
  set(machine b7)
  if(EXISTS "${cudart}")
    file(READ "${cudart}" machine OFFSET 18 LIMIT 1 HEX)
  elseif(NOT ${toolkit}.library_dirs)
    set(machine "")
  endif()
  string(COMPARE NOTEQUAL "${machine}" b7 is_lacking)
  set(${out} ${is_lacking} PARENT_SCOPE)
endfunction()

# Adds those of the directories that exist to the list <variable>, by their real paths.
function(_cuda_arch_auto_add_directories variable)
  foreach(directory IN LISTS ARGN)
    if(IS_DIRECTORY "${directory}")
      get_filename_component(directory "${directory}" REALPATH)
      list(APPEND ${variable} "${directory}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES ${variable})
  set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()

# The directories in the compiler <flags>.
function(_cuda_arch_auto_flag_directories out flags)
  separate_arguments(words NATIVE_COMMAND "${flags}")
  list(TRANSFORM words REPLACE "^(-I|-L|/LIBPATH:)(.*)" "\\2")
  set(directories "")
  _cuda_arch_auto_add_directories(directories ${words})
  set(${out} "${directories}" PARENT_SCOPE)
endfunction()

# The library <name> of <toolkit>; empty if it has none. Wheels have no unversioned files.
function(_cuda_arch_auto_library out toolkit name)
  set(directories "${${toolkit}.library_dirs}")
  if(name MATCHES "^cupti")
    list(APPEND directories "${${toolkit}.root}/extras/CUPTI/lib64")
  endif()
  _cuda_arch_auto_library_file_name(name ${name})
  _cuda_arch_auto_first_file(library "${directories}" lib${name}.so lib${name}.a ${name}.lib)
  if(library STREQUAL "" AND ${toolkit}.kind STREQUAL "wheel")
    _cuda_arch_auto_glob(versions "${${toolkit}.root}/lib" "lib${name}.so.*")
    if(versions)
      list(GET versions 0 library)
    endif()
  endif()
  set(${out} "${library}" PARENT_SCOPE)
endfunction()

# Those of the components <wanted> that <toolkit> has.
function(_cuda_arch_auto_components_of out toolkit wanted)
  set(include_dirs "${${toolkit}.include_dirs}")
  list(TRANSFORM include_dirs APPEND /nvtx3 OUTPUT_VARIABLE nvtx_dirs)
  list(APPEND include_dirs ${nvtx_dirs} "${${toolkit}.root}/extras/CUPTI/include")
  if(${toolkit}.version MATCHES "^10\\.[12]$")
    # NVIDIA's packages of these two releases put cuBLAS among the system's files.
    list(APPEND include_dirs /usr/include)
    _cuda_arch_auto_glob(system /usr lib64 "lib/*-linux-gnu")
    list(APPEND ${toolkit}.library_dirs ${system})
  endif()
  set(present "")
  foreach(component IN LISTS wanted)
    _cuda_arch_auto_row(row components ${component})
    _cuda_arch_auto_first_file(part "${include_dirs}" ${row.header})
    if(part AND row.libraries MATCHES "^[^ ]+")
      _cuda_arch_auto_library(part ${toolkit} ${CMAKE_MATCH_0})
    endif()
    if(part)
      list(APPEND present ${component})
    endif()
  endforeach()
  set(${out} "${present}" PARENT_SCOPE)
endfunction()
