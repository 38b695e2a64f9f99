# Installing a toolkit into the cache directory, through a package manager that is already there.
_cuda_arch_auto_use(
  data/Table decide/ArchLists decide/VersionRange gather/Cache support/Files support/Messages
  support/Record
)

# Installs the newest of <releases> (newest first) that can be had, with <components>. The record
# has its `directory`, or an `error`.
function(_cuda_arch_auto_download record releases components)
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
    _cuda_arch_auto_parse_range(range "${oldest}...${newest}")
    _cuda_arch_auto_sorted(components cudart thrust ${components})
    string(SHA1 hash "${manager.column} ${components}")
    string(SUBSTRING ${hash} 0 6 hash)
    set(directory "${cache}/toolkits/cuda-${oldest}-${newest}-${hash}")
    _cuda_arch_auto_install_command(command manager range "${components}" "${directory}")
    _cuda_arch_auto_install(error "${directory}" "${command}")
  endif()
  _cuda_arch_auto_return(${record} directory error)
endfunction()

# The package manager to use: its `program`, its `column` in the table of components, and those of
# <releases> that it offers. If there are none, `error` says why.
function(_cuda_arch_auto_package_manager manager releases)
  set(column conda)
  set(program "")
  foreach(
    name
    IN
    ITEMS micromamba mamba conda "$ENV{MAMBA_EXE}" "$ENV{CONDA_EXE}" python3 python
  )
    if(program STREQUAL "")
      _cuda_arch_auto_program(program "${name}")
      if(name MATCHES "^python")
        set(column wheel)
      endif()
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

function(
  _cuda_arch_auto_install_command
  out
  manager
  range
  components
  directory
)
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
    set(
      command
      create
      --yes
      --prefix
      "${directory}"
      --override-channels
      --channel
      conda-forge
    )
    list(APPEND command "cuda-version${versions}" cuda-nvcc cuda-cudart-static ${parts})
  else()
    list(JOIN parts "," parts)
    set(
      command
      -m
      pip
      install
      --only-binary
      :all:
      --target
      "${directory}"
    )
    list(APPEND command "cuda-toolkit[nvcc,crt,nvvm,${parts}]${versions}")
  endif()
  set(${out} "${${manager}.program}" ${command} PARENT_SCOPE)
endfunction()

# Runs <command> unless <directory> is complete. An environment cannot be moved, so it is made in
# place, under a lock, and counts only once it holds the file `complete`.
function(_cuda_arch_auto_install error_out directory command)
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
    execute_process(
      COMMAND
        "${CMAKE_COMMAND}" -E env CONDA_REGISTER_ENVS=false MAMBA_REGISTER_ENVS=false ${command}
      RESULT_VARIABLE status
    )
    if(status EQUAL 0 AND IS_DIRECTORY "${directory}")
      file(TOUCH "${directory}/complete")
    else()
      file(REMOVE_RECURSE "${directory}")
      list(GET command 0 program)
      set(${error_out} "The download failed: see the output of ${program} above." PARENT_SCOPE)
    endif()
  endif()
endfunction()
