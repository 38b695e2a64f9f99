# CUDA_ARCH_AUTO_PARALLEL: letting nvcc compile several architectures of a file at once.
_cuda_arch_auto_use(decide/Threads support/Messages)

# The build has <files> CUDA files, all in <targets>.
function(_cuda_arch_auto_compile_in_parallel targets files decision)
  cmake_host_system_information(RESULT machine QUERY NUMBER_OF_LOGICAL_CORES TOTAL_PHYSICAL_MEMORY)
  list(POP_FRONT machine cores memory)
  # A container or a scheduler may allow less than the machine has.
  include(ProcessorCount)
  ProcessorCount(allowed_cores)
  if(allowed_cores GREATER 0 AND allowed_cores LESS cores)
    set(cores ${allowed_cores})
  endif()
  if(EXISTS /sys/fs/cgroup/memory.max)
    file(STRINGS /sys/fs/cgroup/memory.max bytes REGEX "^[0-9]+$")
    if(bytes)
      math(EXPR memory "${bytes} >> 20")
    endif()
  endif()
  _cuda_arch_auto_threads(threads ${files} ${cores} ${memory})
  if(threads GREATER 1 AND ${decision}.toolkit.version VERSION_GREATER_EQUAL 11.2)
    foreach(target IN LISTS targets)
      target_compile_options(
        ${target}
        PRIVATE "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--threads=${threads}>"
      )
    endforeach()
    _cuda_arch_auto_say("nvcc compiles up to ${threads} architectures of a file at once")
  endif()
endfunction()
