# Lists that one step of a configure leaves for a later one.

# Adds the other arguments to the list kept under <key>.
function(_cuda_arch_auto_note key)
  set_property(GLOBAL APPEND PROPERTY "_cuda_arch_auto.notes.${key}" ${ARGN})
endfunction()

# The list kept under <key>, with each item once.
function(_cuda_arch_auto_noted out key)
  get_property(_cuda_arch_auto_items GLOBAL PROPERTY "_cuda_arch_auto.notes.${key}")
  set(items "${_cuda_arch_auto_items}")
  list(REMOVE_DUPLICATES items)
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

function(_cuda_arch_auto_replace_notes key)
  set_property(GLOBAL PROPERTY "_cuda_arch_auto.notes.${key}" "${ARGN}")
endfunction()

# Whether this is the first call for <key> in this configure.
function(_cuda_arch_auto_is_first out key)
  get_property(is_done GLOBAL PROPERTY "_cuda_arch_auto.notes.${key}" SET)
  _cuda_arch_auto_note("${key}" TRUE)
  string(COMPARE EQUAL ${is_done} 0 is_first)
  set(${out} ${is_first} PARENT_SCOPE)
endfunction()
