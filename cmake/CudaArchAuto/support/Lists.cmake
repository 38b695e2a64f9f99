# Picking items from a list. They keep their order.

function(_cuda_arch_auto_matching out items regex)
  list(FILTER items INCLUDE REGEX "${regex}")
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

function(_cuda_arch_auto_without out items others)
  list(REMOVE_ITEM items ${others} "")
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

# The <items> that are among the <others> too.
function(_cuda_arch_auto_common out items others)
  _cuda_arch_auto_without(extra "${items}" "${others}")
  list(REMOVE_ITEM items ${extra} "")
  set(${out} "${items}" PARENT_SCOPE)
endfunction()
