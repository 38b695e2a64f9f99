# What compiler flags say about architectures and the host compiler.
_cuda_arch_auto_use(decide/ArchLists support/Record)

# Takes apart <flags>, a command line or a list of options. The record has the `architectures` that
# they select, and the `rest` of them.
function(_cuda_arch_auto_architecture_flags record flags)
  set(option "-gencode|--generate-code|-arch|--gpu-architecture|-code|--gpu-code|--cuda-gpu-arch")
  set(value "(arch=|sm_|compute_|native|all)[^ ;>]*|[\\\"']+(arch=|sm_|compute_)[^ ;>]*")
  set(pattern "(^|[ ;:])(SHELL:)?(${option}|--offload-arch)[ ;=]+(${value})")
  string(REGEX REPLACE "${pattern}" "\\1" rest "${flags}")
  string(REGEX REPLACE "[][\\\"']" "" flags "${flags}")
  string(REGEX REPLACE "(${option})[ ;=]+" "\\1=" flags "${flags}")
  string(REGEX MATCHALL "${pattern}" found "${flags}")
  set(entries "")
  foreach(flag IN LISTS found)
    if(
      NOT flag MATCHES "--(cuda|offload)"
      AND flag MATCHES "-(gpu-)?arch(itecture)?=sm_([0-9]+[af]?)"
    )
      list(APPEND entries ${CMAKE_MATCH_3})
    else()
      string(REGEX REPLACE "arch=compute_[0-9af]+," "" flag "${flag}")
      string(REGEX MATCHALL "(sm|compute)_[0-9]+[af]?" codes "${flag}")
      list(TRANSFORM codes REPLACE "sm_(.*)" "\\1-real")
      list(TRANSFORM codes REPLACE "compute_(.*)" "\\1-virtual")
      list(APPEND entries ${codes})
    endif()
  endforeach()
  _cuda_arch_auto_merge(architectures ${entries})
  set(has_keyword FALSE)
  if(found MATCHES "=(native|all)")
    set(has_keyword TRUE)
  endif()
  _cuda_arch_auto_return(${record} architectures has_keyword rest)
endfunction()

# Takes apart the command line <flags>. The record has the `host` compiler that they name, and the
# `options` that bear on whether a host compiler works. The others are left out of the trial, since
# they may need files that the project has yet to generate.
function(_cuda_arch_auto_host_flags record flags)
  separate_arguments(words NATIVE_COMMAND "${flags}")
  _cuda_arch_auto_clear(host options)
  set(valued "-ccbin|--compiler-bindir|-Xcompiler|--compiler-options|--?std|-target-dir|-isystem")
  while(NOT words STREQUAL "")
    list(POP_FRONT words word)
    if(word MATCHES "^(${valued})$" AND NOT words STREQUAL "")
      list(POP_FRONT words value)
      string(APPEND word "=${value}")
    endif()
    if(word MATCHES "^(-ccbin|--compiler-bindir)=(.*)")
      set(host "${CMAKE_MATCH_2}")
    elseif(word MATCHES "[=, ]-W|-include")
      continue()
    elseif(word MATCHES "^((${valued})=|-[DUI].|--?allow-unsupported-compiler|-Wno-unknown-cuda)")
      list(APPEND options "${word}")
    endif()
  endwhile()
  _cuda_arch_auto_return(${record} host options)
endfunction()
