# Where toolkits are to be found.
_cuda_arch_auto_use(
  gather/Cache gather/toolkit/Layout gather/toolkit/Toolkit support/Files support/Record
)

# Every nvcc that <place> could stand for: the compiler itself, a toolkit or its bin/, an
# environment of conda or Python, Debian's /usr/lib/cuda, conda's targets/<platform>, or a release
# of the HPC SDK.
function(_cuda_arch_auto_nvcc_in out place)
  set(found "")
  if(IS_DIRECTORY "${place}")
    set(nvcc nvcc)
    if(CMAKE_HOST_WIN32)
      set(nvcc nvcc.exe)
    endif()
    _cuda_arch_auto_first_file(found "${place}" bin/${nvcc} ${nvcc} Library/bin/${nvcc})
    if(found STREQUAL "" AND place MATCHES "^(.*)/(cuda|nvidia-cuda-toolkit)$")
      _cuda_arch_auto_first_file(found "${CMAKE_MATCH_1}" nvidia-cuda-toolkit/bin/nvcc)
    elseif(found STREQUAL "" AND place MATCHES "^(.*)/targets/[^/]+$")
      _cuda_arch_auto_first_file(found "${CMAKE_MATCH_1}" bin/nvcc)
    endif()
    set(wheel "cu[0-9]*/bin/${nvcc}")
    _cuda_arch_auto_glob(
      nested
      "${place}"
      "lib/python3*/*-packages/nvidia/${wheel}"
      "Lib/site-packages/nvidia/${wheel}"
      "nvidia/${wheel}"
      "${wheel}"
      "cuda/[0-9]*/bin/nvcc"
    )
    list(APPEND found ${nested})
  elseif(EXISTS "${place}")
    set(found "${place}")
  endif()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# Why <place>, which was expected to hold a toolkit, holds none.
function(_cuda_arch_auto_why_no_nvcc out place)
  _cuda_arch_auto_glob(
    assemblers
    "${place}"
    "bin/ptxas"
    "nvidia/cuda_nvcc/bin/ptxas"
    "lib/python3*/*-packages/nvidia/cuda_nvcc/bin/ptxas"
  )
  if(NOT EXISTS "${place}")
    set(${out} "It does not exist." PARENT_SCOPE)
  elseif(assemblers)
    set(${out} "It has ptxas but no nvcc, as NVIDIA's wheels for CUDA 12 do." PARENT_SCOPE)
  else()
    set(${out} "It has no nvcc." PARENT_SCOPE)
  endif()
endfunction()

# The groups of places to search, in order.
function(_cuda_arch_auto_search_groups out settings)
  set(
    groups
    CUDA_HOME
    CUDA_PATH
    CONDA_PREFIX
    VIRTUAL_ENV
    PATH
    default
    installed
  )
  if(NOT ${settings}.search_path STREQUAL "")
    set(groups CUDA_ARCH_AUTO_SEARCH_PATH)
  endif()
  set(${out} "${groups}" PARENT_SCOPE)
endfunction()

# Searches one <group>. The record has the `places` that it stands for, the `paths` of the compilers
# in them, best first, and `why` a toolkit from there is the one used.
function(_cuda_arch_auto_search record group settings)
  set(why "from ${group}")
  if(group STREQUAL "CUDA_ARCH_AUTO_SEARCH_PATH")
    set(places "${${settings}.search_path}")
  elseif(group STREQUAL "PATH")
    set(why "on PATH")
    _cuda_arch_auto_path_directories(places)
    list(TRANSFORM places APPEND /nvcc)
    if(CMAKE_HOST_WIN32)
      list(TRANSFORM places APPEND .exe)
    endif()
  elseif(group STREQUAL "default")
    set(why "the system's default")
    set(places /usr/local/cuda)
  elseif(group STREQUAL "installed")
    set(why "the newest installed that fits")
    _cuda_arch_auto_usual_places(places)
  elseif("$ENV{${group}}" MATCHES "[^ ]")
    _cuda_arch_auto_absolute(places "$ENV{${group}}")
  else()
    set(places "")
  endif()
  if(group STREQUAL "VIRTUAL_ENV")
    # A Python build backend names the site-packages of its isolated environment here.
    set(sites "${CMAKE_PREFIX_PATH}")
    list(FILTER sites INCLUDE REGEX "-packages/?$")
    list(PREPEND places ${sites})
  endif()

  set(paths "")
  foreach(place IN LISTS places)
    _cuda_arch_auto_nvcc_in(found "${place}")
    list(APPEND paths ${found})
  endforeach()
  if(group STREQUAL "installed")
    _cuda_arch_auto_newest_first(paths "${paths}" "${${settings}.pins.cxx}")
  elseif(group STREQUAL "PATH")
    _cuda_arch_auto_unwrap(paths "${paths}" "${${settings}.pins.cxx}")
  endif()
  _cuda_arch_auto_return(${record} places paths why)
endfunction()

# <paths> with each wrapper replaced by its nvcc. One on PATH, such as the HPC SDK's, may pick
# another toolkit by the time of the build.
function(_cuda_arch_auto_unwrap out paths cxx)
  set(compilers "")
  foreach(path IN LISTS paths)
    _cuda_arch_auto_toolkit(toolkit "${path}" "${cxx}")
    if(toolkit.wrapper)
      set(path "${toolkit.nvcc}")
    endif()
    list(APPEND compilers "${path}")
  endforeach()
  set(${out} "${compilers}" PARENT_SCOPE)
endfunction()

# The places where installers, distributions and package managers put toolkits.
function(_cuda_arch_auto_usual_places out)
  if(CMAKE_HOST_WIN32)
    file(TO_CMAKE_PATH "$ENV{ProgramFiles}" programs)
    _cuda_arch_auto_glob(places "${programs}/NVIDIA GPU Computing Toolkit/CUDA" "v*")
    file(TO_CMAKE_PATH "$ENV{USERPROFILE}" home)
  else()
    _cuda_arch_auto_glob(
      places
      ""
      "usr/local/cuda-*"
      "opt/cuda*"
      usr/lib/nvidia-cuda-toolkit
      "opt/nvidia/hpc_sdk/*/[0-9]*"
      opt/conda
      "opt/conda/envs/*"
    )
    set(home "$ENV{HOME}")
  endif()
  foreach(variable IN ITEMS CUDA_ROOT CUDA_DIR NVHPC_ROOT)
    _cuda_arch_auto_add_directories(places "$ENV{${variable}}")
  endforeach()
  if(IS_DIRECTORY "$ENV{MAMBA_ROOT_PREFIX}")
    _cuda_arch_auto_glob(more "$ENV{MAMBA_ROOT_PREFIX}" "envs/*")
    list(APPEND places ${more})
  endif()
  if(IS_DIRECTORY "${home}")
    set(
      managers
      miniconda3
      anaconda3
      miniforge3
      mambaforge
      micromamba
      .local/share/mamba
      .conda
    )
    list(TRANSFORM managers APPEND "/envs/*" OUTPUT_VARIABLE environments)
    _cuda_arch_auto_glob(more "${home}" ${managers} ${environments} .local)
    list(APPEND places ${more})
  endif()
  if(EXISTS "${home}/.conda/environments.txt")
    file(STRINGS "${home}/.conda/environments.txt" registered ENCODING UTF-8)
    _cuda_arch_auto_add_directories(places ${registered})
  endif()
  _cuda_arch_auto_user_cache(cache)
  if(NOT cache STREQUAL "")
    _cuda_arch_auto_glob(downloads "${cache}/toolkits" "*/complete")
    list(TRANSFORM downloads REPLACE "/complete$" "")
    list(APPEND places ${downloads})
  endif()
  set(${out} "${places}" PARENT_SCOPE)
endfunction()

# The compilers at <paths>, sorted by release. Equals keep their order.
function(_cuda_arch_auto_newest_first out paths cxx)
  set(ranked "")
  list(LENGTH paths left)
  foreach(path IN LISTS paths)
    _cuda_arch_auto_toolkit(toolkit "${path}" "${cxx}")
    list(APPEND ranked "v${toolkit.full_version} ${left} ${path}")
    math(EXPR left "${left} - 1")
  endforeach()
  list(SORT ranked COMPARE NATURAL ORDER DESCENDING)
  list(TRANSFORM ranked REPLACE "^v[0-9.]* [0-9]+ (.*)" "\\1")
  set(${out} "${ranked}" PARENT_SCOPE)
endfunction()
