#[[
cuda_arch_auto_add_test(NAME <name> COMMAND <command> [<argument>...]
                        [REQUIRES <feature>...] [GPUS <count>] [SANITIZE <tool>...]
                        [WORKING_DIRECTORY <directory>] [CONFIGURATIONS <configuration>...]
                        [COMMAND_EXPAND_LISTS])

Adds a test that ctest gives GPUs of its own, through CUDA_VISIBLE_DEVICES. GPUs are counted when ctest runs. Without
enough of them the test skips with the reason, or fails under CUDA_ARCH_AUTO_REQUIRE_GPU. With CUDA_ARCH_AUTO_LAUNCHER
each test is a job of its own.

REQUIRES   features that its GPUs must have, besides those that cuda_arch_auto_target gave <command>
GPUS       how many it gets: 1 by default, 64 at most
SANITIZE   adds a test <name>.<tool> for each of memcheck, racecheck, initcheck and synccheck
The other keywords are those of add_test.
#]]
_cuda_arch_auto_use(commands/private/Arguments)

function(cuda_arch_auto_add_test)
  set(values NAME GPUS WORKING_DIRECTORY)
  set(lists COMMAND REQUIRES SANITIZE CONFIGURATIONS)
  _cuda_arch_auto_parse_arguments(cuda_arch_auto_add_test 0 COMMAND_EXPAND_LISTS "${values}" "${lists}")
  _cuda_arch_auto_use(commands/private/Tests)
  # A list cannot hold every argument (an empty one, a lone bracket), so those that go on to
  # add_test become code that refers to them.
  _cuda_arch_auto_clear(keyword code given.NAME given.COMMAND given.REQUIRES given.SANITIZE options)
  set(given.GPUS 1)
  set(keywords ${values} ${lists} COMMAND_EXPAND_LISTS)
  set(index 0)
  while(index LESS ARGC)
    set(word "${ARGV${index}}")
    if(word IN_LIST keywords)
      set(keyword "${word}")
    elseif(keyword MATCHES "^(NAME|GPUS)$")
      set(given.${keyword} "${word}")
    elseif(keyword MATCHES "^(REQUIRES|SANITIZE)$")
      list(APPEND given.${keyword} "${word}")
    elseif(keyword STREQUAL "COMMAND" AND given.COMMAND STREQUAL "")
      set(given.COMMAND "${word}")
    elseif(keyword STREQUAL "COMMAND")
      string(APPEND code " \"\${ARGV${index}}\"")
    endif()
    if(keyword MATCHES "^(WORKING_DIRECTORY|CONFIGURATIONS|COMMAND_EXPAND_LISTS)$")
      list(APPEND options ${word})
    endif()
    math(EXPR index "${index} + 1")
  endwhile()

  _cuda_arch_auto_test_request(request given)
  list(APPEND request.fields name tool)
  foreach(tool IN ITEMS "" ${request.tools})
    string(JOIN . name "${given.NAME}" ${tool})
    cmake_language(EVAL CODE "add_test(NAME \"\${name}\" COMMAND \${request.start}${code} \${options})")
    set_tests_properties("${name}" PROPERTIES SKIP_RETURN_CODE 77)
    set(request.name "${name}")
    set(request.tool "${tool}")
    string(SHA1 key "${request.directory} ${name}")
    _cuda_arch_auto_remember(test.${key} request) # For the script of its directory.
    _cuda_arch_auto_note("tests.${request.directory}" ${key})
  endforeach()
endfunction()
