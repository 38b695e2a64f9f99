# Checks of the commands' arguments.

# Parses the calling <command>'s arguments into arg_<KEYWORD>, and stops at an unknown or valueless
# keyword. A macro, because PARSE_ARGV reads the arguments of the function that it is in.
macro(_cuda_arch_auto_parse_arguments command first options values lists)
  cmake_parse_arguments(PARSE_ARGV ${first} _cuda_arch_auto "${options}" "${values}" "${lists}")
  _cuda_arch_auto_check_arguments(${command} ${options} ${values} ${lists})
  foreach(_keyword IN ITEMS ${options} ${values} ${lists})
    set(arg_${_keyword} "${_cuda_arch_auto_${_keyword}}")
  endforeach()
endmacro()

# Stops if that parse met unknown words or valueless keywords. The keywords of <command> follow.
function(_cuda_arch_auto_check_arguments command)
  string(REPLACE ";" " " unknown "${_cuda_arch_auto_UNPARSED_ARGUMENTS}")
  string(REPLACE ";" ", " valueless "${_cuda_arch_auto_KEYWORDS_MISSING_VALUES}")
  list(JOIN ARGN ", " keywords)
  string(REGEX REPLACE ".+" "\nKeywords: \\0" keywords "${keywords}")
  if(NOT unknown STREQUAL "")
    _cuda_arch_auto_fail("${command} does not take \"${unknown}\".${keywords}")
  elseif(valueless)
    _cuda_arch_auto_fail("${command} has no value for ${valueless}.")
  endif()
endfunction()

# The target that <name> stands for and its type. Stops unless this project compiles it.
function(_cuda_arch_auto_built_target out type_out command name)
  if(NOT TARGET "${name}")
    _cuda_arch_auto_fail("${command}: there is no target \"${name}\". Add it before this call.")
  endif()
  _cuda_arch_auto_property(type TARGET ${name} TYPE)
  _cuda_arch_auto_property(is_imported TARGET ${name} IMPORTED)
  if(is_imported OR type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
    _cuda_arch_auto_fail("${command}: \"${name}\" is not a target that this project compiles.")
  endif()
  _cuda_arch_auto_property(name TARGET ${name} NAME)
  set(${out} ${name} PARENT_SCOPE)
  set(${type_out} ${type} PARENT_SCOPE)
endfunction()
