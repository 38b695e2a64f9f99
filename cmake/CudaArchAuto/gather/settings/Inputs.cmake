# The CUDA_ARCH_AUTO_* inputs, and CMake's variables that are both inputs and outputs.
_cuda_arch_auto_use(support/Record)

# The environment variable <name>, or what it last was in a configure that succeeded.
function(_cuda_arch_auto_environment out name)
  set(value "$CACHE{_CUDA_ARCH_AUTO_ENV_${name}}")
  if(DEFINED ENV{${name}})
    string(STRIP "$ENV{${name}}" value)
    set_property(GLOBAL APPEND PROPERTY _cuda_arch_auto.environment ${name})
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# CUDA_ARCH_AUTO_<name>: the variable, else the environment's. Empty counts as unset.
function(_cuda_arch_auto_input out name)
  string(STRIP "${CUDA_ARCH_AUTO_${name}}" value)
  if(value STREQUAL "")
    _cuda_arch_auto_environment(value CUDA_ARCH_AUTO_${name})
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# The help string of the cache entries that hold results.
function(_cuda_arch_auto_result_help out)
  set(${out} "Set by CudaArchAuto. A value of your own replaces it." PARENT_SCOPE)
endfunction()

# Whether the cache entry <name> holds our own earlier result. -D replaces the help string, and a
# cache editor the value.
function(_cuda_arch_auto_is_our_entry out name)
  _cuda_arch_auto_result_help(ours)
  get_property(help CACHE ${name} PROPERTY HELPSTRING)
  set(${out} FALSE PARENT_SCOPE)
  if(help STREQUAL ours AND "$CACHE{${name}}" STREQUAL "$CACHE{_CUDA_ARCH_AUTO_WROTE_${name}}")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# What the user or the project gave for <name>, which is also an output: the `normal` variable and
# the `cached` value, each empty if it is unset or ours. `value` is the one that counts.
function(_cuda_arch_auto_users_value record name)
  set(cached "$CACHE{${name}}")
  set(normal "${${name}}")
  if(NOT cached STREQUAL "")
    # A normal variable shows only while the cache has another value.
    set_property(CACHE ${name} PROPERTY VALUE "")
    set(normal "${${name}}")
    set_property(CACHE ${name} PROPERTY VALUE "${cached}")
  endif()

  string(SHA1 key "${name}=${normal}")
  _cuda_arch_auto_recall(published "published.${key}")
  if(published.fields)
    set(normal "${published.in_place_of}")
  endif()
  _cuda_arch_auto_is_our_entry(is_ours ${name})
  if(is_ours)
    set(cached "")
  endif()

  set(value "")
  foreach(field IN ITEMS cached normal)
    string(STRIP "${${field}}" ${field})
    if(${field} MATCHES "NOTFOUND$")
      set(${field} "")
    elseif(NOT ${field} STREQUAL "")
      set(value "${${field}}")
    endif()
  endforeach()
  _cuda_arch_auto_return(${record} normal cached value)
endfunction()

# Notes that we set the variable <name> to <value>, where the user's had been <in_place_of>.
function(_cuda_arch_auto_note_published name value in_place_of)
  set(published.in_place_of "${in_place_of}")
  set(published.fields in_place_of)
  string(SHA1 key "${name}=${value}")
  _cuda_arch_auto_remember("published.${key}" published)
endfunction()
