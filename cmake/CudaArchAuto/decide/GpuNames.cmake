# The names of GPU families and products.
_cuda_arch_auto_use(data support)

# Whether <word> says nothing about a product's capability: its maker, memory or form.
function(_cuda_arch_auto_is_filler out word)
  set(brand "nvidia|geforce|tesla|gpus?|graphics|generation|edition|nvgpu|lovelace|architecture")
  set(model "ti|super|d|v2|oem|laptop|mobile|embedded|with|max|q|design|server|workstation|active")
  set(form "pcie|sxm[0-9]?|nvl[0-9]*|sff|fhhl|dgxs|ls|ac|dc|3e|mig|[0-9]g\\.[0-9]+gb")
  set(memory "[0-9]+gb?|gb|hbm[0-9]e?")
  set(${out} FALSE PARENT_SCOPE)
  foreach(pattern IN ITEMS "${brand}" "${model}" "${form}" "${memory}")
    if(word MATCHES "^(${pattern})$")
      set(${out} TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# The non-Tegra capabilities of the family <word>; empty if it names none.
function(_cuda_arch_auto_family_members out word)
  _cuda_arch_auto_keys(numbers archs)
  set(members "")
  foreach(number IN LISTS numbers)
    _cuda_arch_auto_row(row archs ${number})
    string(TOLOWER "${row.family}" family)
    if(word STREQUAL family AND NOT row.tegra)
      list(APPEND members ${number})
    endif()
  endforeach()
  set(${out} "${members}" PARENT_SCOPE)
endfunction()

# Reads the family or product at the start of <words>, which are set apart by single spaces.
# Gives the `name` read, its `gpus` or, if it is ambiguous, what to write `instead`, and the `text`
# that it takes up: a product's own family after it adds nothing. All are empty for an unknown name.
function(_cuda_arch_auto_read_name record words)
  _cuda_arch_auto_clear(name gpus instead text)
  _cuda_arch_auto_keys(examples products)
  foreach(example IN LISTS examples)
    _cuda_arch_auto_row(product products "${example}")
    if("${words} " MATCHES "^((grid )?(${product.pattern})) ")
      set(text "${CMAKE_MATCH_1}")
      string(TOUPPER "${text}" name)
      set(instead "${product.instead}")
      string(REGEX MATCH "[0-9]+" gpus "${product.capability}")
      _cuda_arch_auto_row(row archs "${gpus}")
      string(TOLOWER " ${row.family}" family)
      string(FIND "${words} " "${text}${family} " at)
      if(at EQUAL 0)
        string(APPEND text "${family}")
      endif()
      break()
    endif()
  endforeach()
  if(name STREQUAL "")
    string(REGEX MATCH "^[^ ]+" word "${words}")
    _cuda_arch_auto_family_members(gpus "${word}")
    if(gpus)
      list(GET gpus 0 member)
      _cuda_arch_auto_row(row archs ${member})
      set(name "${row.family}")
      set(text "${word}")
    endif()
  endif()
  _cuda_arch_auto_return(${record} name gpus instead text)
endfunction()

# The keywords, families and products that look most like <text>.
function(_cuda_arch_auto_nearest_names out text)
  _cuda_arch_auto_keys(names products)
  list(
    APPEND names
    auto
    native
    portable
    all
    all-major
  )
  _cuda_arch_auto_keys(numbers archs)
  foreach(number IN LISTS numbers)
    _cuda_arch_auto_row(row archs ${number})
    list(APPEND names ${row.family})
  endforeach()
  list(REMOVE_DUPLICATES names)
  if(text MATCHES "^[^0-9]*([0-9][0-9][0-9]?)([^0-9]|$)" AND CMAKE_MATCH_1 IN_LIST numbers)
    set(number ${CMAKE_MATCH_1})
    list(
      APPEND names
      ${number}
      ${number}-real
      ${number}-virtual
      sm_${number}
      compute_${number}
    )
  endif()
  _cuda_arch_auto_nearest(nearest "${text}" "${names}")
  set(${out} "${nearest}" PARENT_SCOPE)
endfunction()
