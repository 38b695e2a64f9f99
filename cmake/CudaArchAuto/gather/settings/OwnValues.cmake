# Some of CMake's variables are both our inputs and our results. This tells our values from the user's or project's.

# Keeps <value> in the build tree for the next configure, as _CUDA_ARCH_AUTO_<name>.
function(_cuda_arch_auto_keep name value)
  string(REGEX REPLACE "[\r\n]" " " value "${value}") # The cache file has one line for each value.
  set(_CUDA_ARCH_AUTO_${name} "${value}" CACHE INTERNAL "")
endfunction()

function(_cuda_arch_auto_result_help out)
  set(${out} "Set by CudaArchAuto. A value of your own replaces it." PARENT_SCOPE)
endfunction()

# Caches a result in such a way that it is never taken for the user's own value.
function(_cuda_arch_auto_cache_result name type value)
  _cuda_arch_auto_result_help(help)
  set(${name} "${value}" CACHE ${type} "${help}" FORCE)
  _cuda_arch_auto_keep(WROTE_${name} "${value}")
endfunction()

# Whether the cache entry <name> holds our earlier result. -D replaces the help string, and a cache editor the value.
function(_cuda_arch_auto_is_our_entry out name)
  _cuda_arch_auto_result_help(ours)
  _cuda_arch_auto_property(help CACHE ${name} HELPSTRING)
  string(COMPARE EQUAL "${help}\n$CACHE{${name}}" "${ours}\n$CACHE{_CUDA_ARCH_AUTO_WROTE_${name}}" is_ours)
  set(${out} ${is_ours} PARENT_SCOPE)
endfunction()

# What the user or the project gave for <name>: the `normal` variable and the `cached` value, each
# empty if it is unset or ours. `value` is the one that counts.
function(_cuda_arch_auto_users_value record name)
  set(cached "$CACHE{${name}}")
  set(normal "${${name}}")
  if(NOT cached STREQUAL "")
    # A normal variable shows only while the cache has another value.
    set_property(CACHE ${name} PROPERTY VALUE "")
    set(normal "${${name}}")
    set_property(CACHE ${name} PROPERTY VALUE "${cached}")
  endif()
  _cuda_arch_auto_original(normal ${name} "${normal}")
  _cuda_arch_auto_is_our_entry(is_ours ${name})
  if(is_ours)
    _cuda_arch_auto_noted(cached typed.${name})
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

# Notes that we gave the variable <name> the <value>, where it had been <original>.
function(_cuda_arch_auto_note_published name value original)
  set_property(GLOBAL PROPERTY "_cuda_arch_auto.original.${name}=${value}" "${original}")
endfunction()

# What <name> was before we gave it <value>; <value> itself if that is not ours.
function(_cuda_arch_auto_original out name value)
  set(property "_cuda_arch_auto.original.${name}=${value}")
  get_property(is_ours GLOBAL PROPERTY "${property}" SET)
  if(is_ours)
    get_property(value GLOBAL PROPERTY "${property}")
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()
