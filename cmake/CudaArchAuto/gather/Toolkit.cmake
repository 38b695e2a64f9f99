# What a toolkit is and can do, learnt from its nvcc. Asking takes about as long as checking a
# cached answer would, so nothing here outlives the configure.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/../decide/Targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../support/Text.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/HostCompilers.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Layout.cmake")

# The toolkit behind <path>: nvcc, or a link, wrapper or ccache in front of it. nvcc says nothing
# about itself without a host compiler, so <cxx> is offered first. The record has the fields of
# _cuda_arch_auto_layout, and:
#   nvcc, version, full_version, targets
#   wrapper    <path>, if it is a script or program that runs nvcc
#   launcher   ccache, if <path> is a link to it
#   problem    why the toolkit cannot be used at all
function(_cuda_arch_auto_toolkit toolkit path cxx)
  string(SHA1 key "${path}\n${cxx}")
  _cuda_arch_auto_recall(known "toolkit.${key}")
  if(NOT known.fields)
    _cuda_arch_auto_examine_toolkit(known "${path}" "${cxx}")
    _cuda_arch_auto_remember("toolkit.${key}" known)
    if(known.wrapper STREQUAL "" AND known.launcher STREQUAL "")
      string(SHA1 key "${known.nvcc}\n${cxx}")
      _cuda_arch_auto_remember("toolkit.${key}" known)
    endif()
  endif()
  _cuda_arch_auto_pass_on(${toolkit} known)
endfunction()

function(_cuda_arch_auto_examine_toolkit toolkit path cxx)
  _cuda_arch_auto_clear(version full_version targets wrapper launcher problem)
  _cuda_arch_auto_follow_links(nvcc "${path}")
  if(nvcc MATCHES "ccache(\\.exe)?$")
    set(launcher "${nvcc}")
    set(nvcc "${path}")
  endif()
  _cuda_arch_auto_nvcc_profile(profile "${nvcc}" "${cxx}")
  execute_process(COMMAND "${nvcc}" --version OUTPUT_VARIABLE banner ERROR_QUIET TIMEOUT 60)
  execute_process(COMMAND "${nvcc}" --help OUTPUT_VARIABLE help ERROR_QUIET TIMEOUT 60)

  if(NOT banner MATCHES "release ([0-9]+\\.[0-9]+), V([0-9.]+)")
    set(problem "It does not answer --version as nvcc does.")
  else()
    set(version ${CMAKE_MATCH_1})
    set(full_version ${CMAKE_MATCH_2})
    _cuda_arch_auto_read_targets(targets "${help}")
    if(version VERSION_LESS 8)
      set(problem "CUDA ${version} is older than 8.0, the first release that CMake supports.")
    elseif(NOT targets)
      set(problem "Its --help lists no architectures.")
    elseif(profile._HERE_ STREQUAL "")
      set(problem "It has no working host compiler: ${profile.error}")
    endif()
  endif()

  get_filename_component(here "${nvcc}" DIRECTORY)
  get_filename_component(here "${here}" REALPATH)
  if(NOT profile._HERE_ STREQUAL "")
    get_filename_component(real_here "${profile._HERE_}" REALPATH)
    if(NOT real_here STREQUAL here AND launcher STREQUAL "")
      set(wrapper "${nvcc}")
    endif()
    set(here "${real_here}")
    _cuda_arch_auto_first_file(nvcc "${here}" nvcc.exe nvcc)
  endif()
  _cuda_arch_auto_layout(layout "${here}" "${version}" profile)
  foreach(field IN LISTS layout.fields)
    set(${field} "${layout.${field}}")
  endforeach()
  if(problem STREQUAL "")
    _cuda_arch_auto_check_parts(problem layout ${version})
  endif()
  _cuda_arch_auto_return(
    ${toolkit}
    nvcc version full_version targets wrapper launcher problem ${layout.fields}
  )
endfunction()

# Follows <path> to the file that has to be run. nvcc looks for its profile beside the name that it
# was started by, so a link works only if it has one; and our shadows stand for their originals.
function(_cuda_arch_auto_follow_links out path)
  foreach(step RANGE 40)
    get_filename_component(directory "${path}" DIRECTORY)
    get_filename_component(directory "${directory}" REALPATH)
    if(NOT IS_SYMLINK "${path}")
      break()
    elseif(EXISTS "${directory}/nvcc.profile" AND NOT EXISTS "${directory}/../shadow.stamp")
      break()
    endif()
    file(READ_SYMLINK "${path}" target)
    get_filename_component(path "${target}" ABSOLUTE BASE_DIR "${directory}")
  endforeach()
  set(${out} "${path}" PARENT_SCOPE)
endfunction()

# The variables that <nvcc> works with, or the `error` that it gave instead.
function(_cuda_arch_auto_nvcc_profile profile nvcc cxx)
  set(variables _HERE_ PATH INCLUDES SYSTEM_INCLUDES LIBRARIES NVVMIR_LIBRARY_DIR CICC_PATH)
  set(hosts "${cxx}")
  foreach(round IN ITEMS given installed)
    foreach(host IN LISTS hosts ITEMS "")
      list(TRANSFORM host PREPEND -ccbin=)
      execute_process(
        COMMAND "${nvcc}" ${host} -v __cuda_arch_auto
        OUTPUT_VARIABLE output
        ERROR_VARIABLE output
        TIMEOUT 60
      )
      if(output MATCHES "#\\$ _HERE_=")
        break()
      endif()
    endforeach()
    if(output MATCHES "#\\$ _HERE_=")
      break()
    endif()
    get_filename_component(directory "${nvcc}" DIRECTORY)
    _cuda_arch_auto_installed_compilers(hosts "${directory}")
  endforeach()
  foreach(variable IN LISTS variables)
    string(REGEX MATCH "#\\$ ${variable}=([^\r\n]*)" ignored "${output}")
    string(STRIP "${CMAKE_MATCH_1}" ${variable})
  endforeach()
  _cuda_arch_auto_first_error(error "${output}")
  _cuda_arch_auto_return(${profile} ${variables} error)
endfunction()

# The targets in the lists of allowed values of nvcc's <help>. Its prose also names dropped ones.
# CMake asks for compute_NN with every sm_NN, so a target needs both.
function(_cuda_arch_auto_read_targets out help)
  string(REGEX MATCHALL "Allowed values for this option:[-a-z0-9_', \t\r\n]*" lists "${help}")
  string(REGEX MATCHALL "'sm_[0-9]+[af]?'" real "${lists}")
  string(REGEX MATCHALL "'compute_[0-9]+[af]?'" virtual "${lists}")
  string(REGEX MATCHALL "[0-9]+[af]?" real "${real}")
  string(REGEX MATCHALL "[0-9]+[af]?" virtual "${virtual}")
  _cuda_arch_auto_sorted(real ${real})
  set(unpaired "${real}")
  list(REMOVE_ITEM unpaired ${virtual} "")
  list(REMOVE_ITEM real ${unpaired} "")
  set(${out} "${real}" PARENT_SCOPE)
endfunction()

# Why the parts in <layout> do not make a whole toolkit of <version>; empty if they do.
function(_cuda_arch_auto_check_parts out layout version)
  _cuda_arch_auto_first_file(header "${${layout}.include_dirs}" cuda_runtime_api.h)
  _cuda_arch_auto_first_file(ptxas "${${layout}.bin_dirs}" ptxas.exe ptxas)
  _cuda_arch_auto_library(shared ${layout} cudart)
  _cuda_arch_auto_library(static ${layout} cudart_static)
  _cuda_arch_auto_header_version(header_version "${header}")
  _cuda_arch_auto_ptxas_version(ptxas_version "${ptxas}")
  get_filename_component(shared_file "${shared}" REALPATH)
  string(REGEX MATCH "^[0-9]+" major "${version}")

  set(mix "It mixes releases: nvcc is from CUDA ${version}, but")
  set(problem "")
  if(header STREQUAL "")
    set(problem "It has no runtime headers (cuda_runtime_api.h).")
  elseif("${shared}${static}" STREQUAL "")
    set(problem "It has no runtime library (cudart).")
  elseif(ptxas STREQUAL "")
    set(problem "It has no assembler (ptxas).")
  elseif(header_version AND NOT header_version VERSION_EQUAL version)
    set(problem "${mix} the header ${header} is from ${header_version}.")
  elseif(ptxas_version AND NOT ptxas_version VERSION_EQUAL version)
    set(problem "${mix} ${ptxas} is from ${ptxas_version}.")
  elseif(shared_file MATCHES "\\.so\\.([0-9]+)[0-9.]*$" AND NOT CMAKE_MATCH_1 EQUAL major)
    set(problem "${mix} the library ${shared_file} is from ${CMAKE_MATCH_1}.")
  endif()
  set(${out} "${problem}" PARENT_SCOPE)
endfunction()

# The release that the file cuda_runtime_api.h at <header> is from; empty if it does not say.
function(_cuda_arch_auto_header_version out header)
  set(version "")
  if(EXISTS "${header}")
    file(READ "${header}" text LIMIT 32768)
    if(text MATCHES "#define +CUDART_VERSION +([0-9]+)")
      math(EXPR major "${CMAKE_MATCH_1} / 1000")
      math(EXPR minor "${CMAKE_MATCH_1} % 1000 / 10")
      set(version ${major}.${minor})
    endif()
  endif()
  set(${out} "${version}" PARENT_SCOPE)
endfunction()

function(_cuda_arch_auto_ptxas_version out ptxas)
  execute_process(COMMAND "${ptxas}" --version OUTPUT_VARIABLE banner ERROR_QUIET TIMEOUT 60)
  string(REGEX MATCH "release ([0-9]+\\.[0-9]+)" ignored "${banner}")
  set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# Those of <targets> that the CUDA compiler <clang> knows too.
function(_cuda_arch_auto_clang_targets out clang targets)
  execute_process(
    COMMAND "${clang}" --target=nvptx64 --print-supported-cpus
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
  )
  string(REGEX MATCHALL "sm_[0-9]+[af]?" known "${output}")
  string(REPLACE "sm_" "" known "${known}")
  set(unknown "${targets}")
  list(REMOVE_ITEM unknown ${known} "")
  if(known)
    list(REMOVE_ITEM targets ${unknown} "")
  endif()
  set(${out} "${targets}" PARENT_SCOPE)
endfunction()
