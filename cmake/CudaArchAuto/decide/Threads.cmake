# How many architectures of one file to compile at once.

# The build tool already runs a file on each core, so each of the <files> gets its share of the
# <cores> that would idle, as far as <memory> (in MiB) gives every thread 2 GiB. The result is a
# power of two, so that adding a file seldom changes the flags and rebuilds the rest.
function(_cuda_arch_auto_threads out files cores memory)
  math(EXPR slots "${memory} / 2048")
  if(cores LESS slots)
    set(slots ${cores})
  endif()
  set(threads 1)
  foreach(more IN ITEMS 2 4 8 16)
    math(EXPR needed "${more} * ${files}")
    if(needed LESS_EQUAL slots)
      set(threads ${more})
    endif()
  endforeach()
  set(${out} ${threads} PARENT_SCOPE)
endfunction()
