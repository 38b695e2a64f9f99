# Installing a toolkit into the cache directory, through a package manager that is already there.
_cuda_arch_auto_use(
  data/Table decide/ArchLists decide/VersionRange gather/Cache platform/Platform support/Files
  support/Messages support/Process support/Record
)

# Installs the newest of <releases> (newest first) that can be had, with <components>. The record
# has its `directory`, or an `error`.
function(_cuda_arch_auto_download record releases components is_jetson)
  _cuda_arch_auto_user_cache(cache)
  _cuda_arch_auto_package_manager(manager "${releases}")
  _cuda_arch_auto_clear(directory error)
  if(cache STREQUAL "")
    set(error "A download needs a cache directory of your own: set CUDA_ARCH_AUTO_CACHE_DIR.")
  elseif(NOT manager.releases)
    set(error "${manager.error}")
  else()
    list(GET manager.releases 0 newest)
    list(GET manager.releases -1 oldest)
    set(variant "")
    if(is_jetson AND newest VERSION_LESS 13)
      # conda-forge has Tegra builds of the last CUDA 12. From 13 on, Jetsons take the servers'.
      set(variant "arm-variant=*=tegra")
      set(newest 12.9)
    endif()
    _cuda_arch_auto_parse_range(range "${oldest}...${newest}")
    _cuda_arch_auto_sorted(components cudart thrust ${components})
    string(SHA1 hash "${manager.column} ${components}${variant}")
    string(SUBSTRING ${hash} 0 6 hash)
    set(directory "${cache}/toolkits/cuda-${oldest}-${newest}-${hash}")
    _cuda_arch_auto_install_command(command manager range "${components}" ${variant})
    _cuda_arch_auto_install(error "${directory}" ${command} "${directory}")
  endif()
  _cuda_arch_auto_return(${record} directory error)
endfunction()

# The package manager to use: its `program`, its `column` in the table of components, and those of
# <releases> that it offers. If there are none, `error` says why.
function(_cuda_arch_auto_package_manager manager releases)
  _cuda_arch_auto_platform(platform)
  set(program "")
  foreach(
    name
    IN
    ITEMS micromamba mamba conda "$ENV{MAMBA_EXE}" "$ENV{CONDA_EXE}" python3 python
  )
    _cuda_arch_auto_program(found "${name}")
    set(column conda)
    if(name MATCHES "^python")
      set(column wheel)
    endif()
    # Under WSL a conda of Windows runs too, and would install a toolkit for Windows.
    if(found AND (platform.exe OR NOT found MATCHES "\\.(exe|bat)$|^/mnt/./.*/(Scripts|condabin)/"))
      set(program "${found}")
      if(column STREQUAL "conda")
        break()
      endif()
      # The python3 that comes with Windows only opens the Store.
      _cuda_arch_auto_execute(pip COMMAND "${found}" -m pip --version TIMEOUT 60)
      if(pip.status EQUAL 0)
        break()
      endif()
      set(program "")
    endif()
  endforeach()
  set(error "Downloads cover CUDA 12.0 and later.")
  list(FILTER releases EXCLUDE REGEX "^(8|9|10|11)\\.")
  if(releases AND column STREQUAL "wheel")
    set(error "A download needs micromamba, mamba or conda on PATH; for CUDA 13, pip will do.")
    list(FILTER releases EXCLUDE REGEX "^12\\.")
  endif()
  if(program STREQUAL "")
    set(releases "")
  endif()
  _cuda_arch_auto_return(${manager} program column releases error)
endfunction()

# The command that installs <components> of a release in <range>, and any further conda packages.
# Its directory has to follow.
function(_cuda_arch_auto_install_command out manager range components)
  set(parts "")
  if(${range}.high VERSION_GREATER 12.1)
    list(APPEND components nvtx) # conda-forge has no package of it for 12.0.
  endif()
  foreach(component IN LISTS components)
    _cuda_arch_auto_row(row components ${component})
    list(APPEND parts ${row.${${manager}.column}})
  endforeach()
  list(REMOVE_DUPLICATES parts)
  set(versions ">=${${range}.low},<${${range}.high}")
  if(${manager}.column STREQUAL "conda")
    set(command create --yes --override-channels --channel)
    list(APPEND command conda-forge "cuda-version${versions}" cuda-nvcc)
    list(APPEND command cuda-cudart-static ${parts} ${ARGN} --prefix)
  else()
    list(JOIN parts "," parts)
    set(command -m pip install --only-binary=:all:)
    list(APPEND command "cuda-toolkit[nvcc,crt,nvvm,${parts}]${versions}" --target)
  endif()
  set(${out} "${${manager}.program}" ${command} PARENT_SCOPE)
endfunction()

# Runs the command after <directory> unless that is complete. An environment cannot be moved, so it
# is made in place, under a lock, and counts only once it holds the file `complete`.
function(_cuda_arch_auto_install error_out directory)
  set(${error_out} "" PARENT_SCOPE)
  file(LOCK "${directory}.lock" GUARD FUNCTION TIMEOUT 0 RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    _cuda_arch_auto_say("waiting for another configure to finish its download")
    file(LOCK "${directory}.lock" GUARD FUNCTION TIMEOUT 3600 RESULT_VARIABLE status)
  endif()
  if(NOT status EQUAL 0)
    set(${error_out} "Cannot lock ${directory}.lock: ${status}." PARENT_SCOPE)
  elseif(NOT EXISTS "${directory}/complete")
    _cuda_arch_auto_say("downloading a toolkit into ${directory}")
    file(REMOVE_RECURSE "${directory}")
    set(
      env
      "${CMAKE_COMMAND}"
      -E
      env
      CONDA_REGISTER_ENVS=false
      MAMBA_REGISTER_ENVS=false
    )
    _cuda_arch_auto_execute(ran COMMAND ${env} ${ARGN} ECHO_OUTPUT_VARIABLE ECHO_ERROR_VARIABLE)
    if(ran.status EQUAL 0 AND IS_DIRECTORY "${directory}")
      file(TOUCH "${directory}/complete")
    else()
      file(REMOVE_RECURSE "${directory}")
      set(${error_out} "The download failed: see the output of ${ARGV2} above." PARENT_SCOPE)
    endif()
  endif()
endfunction()
