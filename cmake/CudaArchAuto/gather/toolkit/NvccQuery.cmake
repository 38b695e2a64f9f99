# Asking nvcc, ptxas and clang about themselves.
_cuda_arch_auto_use(
  decide/ArchLists gather/Cache gather/toolkit/HostCompilers support/Files support/Record
  support/Text
)

# What <nvcc> says: its `full_version`, its `archs`, the variables of its profile, or an `error`.
# The answer of a real nvcc is cached. That of a wrapper depends on what is behind it, so it is not.
function(_cuda_arch_auto_ask_nvcc record nvcc cxx)
  set(
    variables
    _HERE_
    PATH
    INCLUDES
    SYSTEM_INCLUDES
    LIBRARIES
    NVVMIR_LIBRARY_DIR
    CICC_PATH
  )
  _cuda_arch_auto_is_real_compiler(is_real "${nvcc}")
  set(key "")
  if(is_real)
    _cuda_arch_auto_stamp(
      facts "${nvcc}" "${nvcc}.profile" "${cxx}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    )
    _cuda_arch_auto_cache_key(key "${facts}")
  endif()
  _cuda_arch_auto_cache_find_text(answer "${key}")
  set(error "")
  if(answer STREQUAL "")
    _cuda_arch_auto_nvcc_profile(answer "${nvcc}" "${cxx}")
    _cuda_arch_auto_first_error(error "${answer}")
    execute_process(COMMAND "${nvcc}" --version OUTPUT_VARIABLE banner ERROR_QUIET TIMEOUT 60)
    execute_process(COMMAND "${nvcc}" --help OUTPUT_VARIABLE help ERROR_QUIET TIMEOUT 60)
    _cuda_arch_auto_read_archs(archs "${help}")
    string(REGEX MATCH "release [0-9]+\\.[0-9]+, V([0-9.]+)" ignored "${banner}")
    string(APPEND answer "\n#$ full_version=${CMAKE_MATCH_1}\n#$ archs=${archs}\n")
    if(key AND archs AND answer MATCHES "#\\$ _HERE_=" AND EXISTS "${nvcc}.profile")
      _cuda_arch_auto_cache_add_text(${key} "${answer}")
    endif()
  endif()
  foreach(variable IN LISTS variables ITEMS full_version archs)
    string(REGEX MATCH "#\\$ ${variable}=([^\r\n]*)" ignored "${answer}")
    string(STRIP "${CMAKE_MATCH_1}" ${variable})
  endforeach()
  _cuda_arch_auto_return(${record} ${variables} full_version archs error)
endfunction()

# What <nvcc> prints of its profile. It prints nothing without a host compiler, so if neither <cxx>
# nor its default will do, the installed ones are offered.
function(_cuda_arch_auto_nvcc_profile out nvcc cxx)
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
      set(${out} "${output}" PARENT_SCOPE)
      if(output MATCHES "#\\$ _HERE_=")
        return()
      endif()
    endforeach()
    get_filename_component(directory "${nvcc}" DIRECTORY)
    _cuda_arch_auto_installed_compilers(hosts "${directory}")
  endforeach()
endfunction()

# The archs in the lists of allowed values of nvcc's <help>. Its prose also names dropped ones.
# CMake asks for compute_NN with every sm_NN, so an arch needs both.
function(_cuda_arch_auto_read_archs out help)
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

function(_cuda_arch_auto_ptxas_version out ptxas)
  execute_process(COMMAND "${ptxas}" --version OUTPUT_VARIABLE banner ERROR_QUIET TIMEOUT 60)
  string(REGEX MATCH "release ([0-9]+\\.[0-9]+)" ignored "${banner}")
  set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# Those of <archs> that the CUDA compiler <clang> knows too.
function(_cuda_arch_auto_clang_archs out clang archs)
  execute_process(
    COMMAND "${clang}" --target=nvptx64 --print-supported-cpus
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
  )
  string(REGEX MATCHALL "sm_[0-9]+[af]?" known "${output}")
  string(REPLACE "sm_" "" known "${known}")
  set(unknown "${archs}")
  list(REMOVE_ITEM unknown ${known} "")
  if(known)
    list(REMOVE_ITEM archs ${unknown} "")
  endif()
  set(${out} "${archs}" PARENT_SCOPE)
endfunction()
