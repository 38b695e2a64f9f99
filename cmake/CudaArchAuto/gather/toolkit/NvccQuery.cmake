# Asking nvcc, ptxas and clang about themselves.
_cuda_arch_auto_use(
  decide/ArchLists gather/Cache gather/toolkit/HostCompilers support/Files support/Process
  support/Record support/Text
)

# What <nvcc> says: its `full_version`, its `archs`, the variables of its profile, and the `ptxas`
# that it would run; or an `error`. The answer of a real nvcc is cached. That of a wrapper depends on
# what is behind it, so it is not.
function(_cuda_arch_auto_ask_nvcc record nvcc cxx)
  _cuda_arch_auto_clear(key size)
  cmake_path(REPLACE_EXTENSION nvcc LAST_ONLY .profile OUTPUT_VARIABLE profile)
  if(EXISTS "${nvcc}" AND EXISTS "${profile}")
    file(SIZE "${nvcc}" size)
  endif()
  if(size GREATER 100000) # Scripts are small.
    _cuda_arch_auto_program(ptxas ptxas)
    _cuda_arch_auto_stamp(facts "${nvcc}" "${profile}" "${cxx}" "${ptxas}")
    file(SHA1 "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" hash)
    _cuda_arch_auto_cache_key(key "${facts}${hash}")
  endif()
  _cuda_arch_auto_cache_find_text(kept "${key}")
  set(answer "${kept}")
  set(error "")
  if(kept STREQUAL "")
    _cuda_arch_auto_nvcc_profile(answer "${nvcc}" "${cxx}")
    string(REGEX REPLACE "#\\$ [^\n]*" "" error "${answer}")
    _cuda_arch_auto_first_error(error "${error}")
    _cuda_arch_auto_profile_value(path "${answer}" "[Pp][Aa][Tt][Hh]")
    file(TO_CMAKE_PATH "${path}" path)
    _cuda_arch_auto_first_file(ptxas "${path}" ptxas.exe ptxas)
    _cuda_arch_auto_execute(help COMMAND "${nvcc}" --help TIMEOUT 60)
    _cuda_arch_auto_read_archs(archs "${help.output}")
    _cuda_arch_auto_execute(banner COMMAND "${nvcc}" --version TIMEOUT 60)
    string(REGEX MATCH "release [0-9]+\\.[0-9]+, V([0-9.]+)" ignored "${banner.output}")
    string(APPEND answer "\n#$ full_version=${CMAKE_MATCH_1}\n#$ archs=${archs}\n#$ ptxas=${ptxas}")
  endif()
  set(fields "_HERE_;INCLUDES;SYSTEM_INCLUDES;LIBRARIES;NVVMIR_LIBRARY_DIR;CICC_PATH")
  list(APPEND fields full_version archs ptxas)
  set(entry "")
  foreach(field IN LISTS fields)
    _cuda_arch_auto_profile_value(${field} "${answer}" ${field})
    string(APPEND entry "#$ ${field}=${${field}}\n")
  endforeach()
  if(kept STREQUAL "" AND key AND archs AND _HERE_)
    _cuda_arch_auto_cache_add_text(${key} "${entry}")
  endif()
  _cuda_arch_auto_return(${record} ${fields} error)
endfunction()

# The last value of the variable <name> in nvcc's <answer>. On Windows it prints the whole
# environment ahead of its profile.
function(_cuda_arch_auto_profile_value out answer name)
  string(REGEX MATCH "^.*#\\$ ${name}=([^\r\n]*)" ignored "${answer}")
  string(STRIP "${CMAKE_MATCH_1}" value)
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# What <nvcc> prints of its profile. It prints nothing without a host compiler, so if neither <cxx>
# nor its default will do, the installed ones are offered.
function(_cuda_arch_auto_nvcc_profile out nvcc cxx)
  set(hosts "${cxx}")
  foreach(round IN ITEMS given installed)
    foreach(host IN LISTS hosts ITEMS "")
      list(TRANSFORM host PREPEND -ccbin=)
      _cuda_arch_auto_execute(ran COMMAND "${nvcc}" ${host} -v __cuda_arch_auto TIMEOUT 60)
      set(${out} "${ran.output}\n${ran.errors}" PARENT_SCOPE)
      if("${ran.output}${ran.errors}" MATCHES "#\\$ _HERE_=")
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
  _cuda_arch_auto_execute(banner COMMAND "${ptxas}" --version TIMEOUT 60)
  string(REGEX MATCH "release ([0-9]+\\.[0-9]+)" ignored "${banner.output}")
  set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# Those of <archs> that the CUDA compiler <clang> knows too.
function(_cuda_arch_auto_clang_archs out clang archs)
  _cuda_arch_auto_execute(ran COMMAND "${clang}" --target=nvptx64 --print-supported-cpus)
  string(REGEX MATCHALL "sm_[0-9]+[af]?" known "${ran.output}${ran.errors}")
  string(REPLACE "sm_" "" known "${known}")
  set(unknown "${archs}")
  list(REMOVE_ITEM unknown ${known} "")
  if(known)
    list(REMOVE_ITEM archs ${unknown} "")
  endif()
  set(${out} "${archs}" PARENT_SCOPE)
endfunction()
