# Checks of the commands' arguments.
_cuda_arch_auto_use(support/Messages)

# Parses the calling <command>'s arguments into arg_<KEYWORD>, and stops at an unknown or valueless
# keyword. A macro, because PARSE_ARGV reads the arguments of the function that it is in.
macro(
  _cuda_arch_auto_parse_arguments
  command
  first
  options
  values
  lists
)
  cmake_parse_arguments(PARSE_ARGV ${first} arg "${options}" "${values}" "${lists}")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    _cuda_arch_auto_refuse_arguments(${command} ${options} ${values} ${lists})
  endif()
endmacro()

function(_cuda_arch_auto_refuse_arguments command)
  if(NOT DEFINED arg_UNPARSED_ARGUMENTS)
    list(JOIN arg_KEYWORDS_MISSING_VALUES ", " keywords)
    _cuda_arch_auto_fail("${command} has no value for ${keywords}.")
  endif()
  list(JOIN arg_UNPARSED_ARGUMENTS " " unknown)
  set(text "${command} does not take \"${unknown}\".")
  if(ARGN)
    list(JOIN ARGN ", " keywords)
    string(APPEND text "\nKeywords: ${keywords}")
  endif()
  _cuda_arch_auto_fail("${text}")
endfunction()

# The target that <name> stands for and its type. Stops unless this project compiles it.
function(_cuda_arch_auto_built_target out type_out command name)
  if(NOT TARGET "${name}")
    _cuda_arch_auto_fail("${command}: there is no target \"${name}\". Add it before this call.")
  endif()
  get_property(type TARGET ${name} PROPERTY TYPE)
  get_property(is_imported TARGET ${name} PROPERTY IMPORTED)
  if(is_imported OR type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
    _cuda_arch_auto_fail("${command}: \"${name}\" is not a target that this project compiles.")
  endif()
  get_property(name TARGET ${name} PROPERTY NAME)
  set(${out} ${name} PARENT_SCOPE)
  set(${type_out} ${type} PARENT_SCOPE)
endfunction()
