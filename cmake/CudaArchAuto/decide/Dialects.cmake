# A list as other build systems spell it.
_cuda_arch_auto_use(data decide/ArchLists support)

# The record has the `text`; a `note` if the dialect has to build more than the list; or an `error`
# if it could only build less.
function(_cuda_arch_auto_spell record architectures dialect)
  set(
    dialects
    cmake
    nvcc
    torch
    opencv
    tensorflow
    visual-studio
    kokkos
  )
  _cuda_arch_auto_clear(text note error)
  _cuda_arch_auto_names(dialect "${dialect}")
  string(REGEX REPLACE "[;_]" "-" dialect "${dialect}")
  if(NOT dialect IN_LIST dialects)
    list(JOIN dialects ", " dialects)
    set(error "there is no dialect \"${dialect}\".\nDialects: ${dialects}")
  elseif(dialect STREQUAL "cmake")
    set(text "${architectures}")
  elseif(NOT architectures)
    set(error "the list is OFF, which ${dialect} cannot express.")
  else()
    _cuda_arch_auto_split(sass ptx "${architectures}")
    string(REPLACE "-" "_" name "${dialect}")
    cmake_language(CALL _cuda_arch_auto_spell_${name} spelt "${architectures}" "${sass}" "${ptx}")
    set(text "${spelt.text}")
    set(cannot "${dialect} cannot express \"${architectures}\": ${spelt.limit}.")
    if(text STREQUAL "")
      set(error "${cannot}")
    elseif(spelt.limit)
      set(note "${cannot} \"${text}\" builds that code and more.")
    endif()
  endif()
  _cuda_arch_auto_return(${record} text note error)
endfunction()

# Each dialect gives its `text`, or none if code would be lost, and the `limit` that it met.
# Sources: PyTorch's torch/utils/cpp_extension.py, cuda_configure.bzl of TensorFlow's toolchain, OpenCV's
# cmake/OpenCVDetectCUDA*.cmake, Kokkos's cmake/kokkos_arch.cmake, and CMake's Visual Studio generator.

function(_cuda_arch_auto_spell_nvcc record architectures sass ptx)
  list(TRANSFORM sass REPLACE ".+" "-gencode=arch=compute_\\0,code=sm_\\0")
  list(TRANSFORM ptx REPLACE ".+" "-gencode=arch=compute_\\0,code=compute_\\0")
  string(JOIN " " text ${sass} ${ptx})
  set(limit "")
  _cuda_arch_auto_return(${record} text limit)
endfunction()

# The limit that PyTorch and TensorFlow share. Empties <list_out> if the list cannot be had at all.
function(_cuda_arch_auto_framework_limit limit_out list_out architectures)
  set(limit "")
  if(architectures MATCHES "[0-9]f")
    set(limit "it has no f targets")
    set(${list_out} "" PARENT_SCOPE)
  elseif(architectures MATCHES "-virtual")
    set(limit "it has no PTX without SASS")
  endif()
  set(${limit_out} "${limit}" PARENT_SCOPE)
endfunction()

# The archs that PyTorch's releases from 2.9 on accept, or its next one. 10.1 has become 11.0.
function(_cuda_arch_auto_torch_archs out)
  set(archs "35 37 50 52 53 60 61 62 70 72 75 80 86 87 89 90 90a 100 100a 103 103a 107 107a")
  string(REPLACE " " ";" archs "${archs} 110 110a 120 120a 121 121a")
  set(${out} "${archs}" PARENT_SCOPE)
endfunction()

function(_cuda_arch_auto_spell_torch record architectures sass ptx)
  _cuda_arch_auto_framework_limit(limit architectures "${architectures}")
  _cuda_arch_auto_torch_archs(known)
  string(REGEX MATCHALL "[0-9]+a?" unknown "${architectures}")
  list(REMOVE_ITEM unknown ${known})
  if(unknown)
    _cuda_arch_auto_dotted(unknown "${unknown}")
    set(limit "it rejects ${unknown}")
    set(architectures "")
  endif()
  list(TRANSFORM architectures REPLACE "^([0-9]+)([0-9]a?)(-virtual)?$" "\\1.\\2+PTX")
  list(TRANSFORM architectures REPLACE "^([0-9]+)([0-9]a?)-real$" "\\1.\\2")
  list(JOIN architectures " " text)
  _cuda_arch_auto_return(${record} text limit)
endfunction()

function(_cuda_arch_auto_spell_tensorflow record architectures sass ptx)
  _cuda_arch_auto_framework_limit(limit architectures "${architectures}")
  list(TRANSFORM architectures REPLACE "^([0-9]+a?)(-virtual)?$" "compute_\\1")
  list(TRANSFORM architectures REPLACE "^(.+)-real$" "sm_\\1")
  list(JOIN architectures "," text)
  _cuda_arch_auto_return(${record} text limit)
endfunction()

function(_cuda_arch_auto_spell_visual_studio record architectures sass ptx)
  set(limit "")
  if(architectures MATCHES "-real")
    set(limit "a pair always embeds PTX too")
  endif()
  list(TRANSFORM architectures REPLACE "^([0-9]+[af]?)(-real)?$" "compute_\\1,sm_\\1")
  list(TRANSFORM architectures REPLACE "^(.+)-virtual$" "compute_\\1,compute_\\1")
  set(text "${architectures}")
  _cuda_arch_auto_return(${record} text limit)
endfunction()

function(_cuda_arch_auto_spell_opencv record architectures sass ptx)
  _cuda_arch_auto_clear(text limit)
  if("${sass};${ptx}" MATCHES "[af]")
    set(limit "it has no a or f targets")
  else()
    _cuda_arch_auto_dotted(sass "${sass}")
    _cuda_arch_auto_dotted(ptx "${ptx}")
    string(REPLACE ";" "," text "-DCUDA_ARCH_BIN=${sass} -DCUDA_ARCH_PTX=${ptx}")
  endif()
  _cuda_arch_auto_return(${record} text limit)
endfunction()

function(_cuda_arch_auto_spell_kokkos record architectures sass ptx)
  _cuda_arch_auto_clear(text limit)
  _cuda_arch_auto_number(number "${architectures}")
  _cuda_arch_auto_row(row archs ${number})
  set(known "30|32|35|37|50|52|53|60|61|70|72|75|80|86|87|89|90|100|120")
  if(NOT architectures MATCHES "^[0-9]+(-real|-virtual)?$" OR NOT number MATCHES "^(${known})$")
    set(limit "it builds for one plain target that it has an option for")
  else()
    string(TOUPPER "${row.family}" family)
    set(text "-DKokkos_ARCH_${family}${number}=ON")
    if(architectures MATCHES "-")
      set(limit "it always builds both SASS and PTX")
    endif()
  endif()
  _cuda_arch_auto_return(${record} text limit)
endfunction()
