#[[
cuda_arch_auto_add_test(NAME <name> COMMAND <command> [<argument>...]
                        [REQUIRES <feature>...] [GPUS <count>] [SANITIZE <tool>...]
                        [WORKING_DIRECTORY <directory>] [CONFIGURATIONS <configuration>...]
                        [COMMAND_EXPAND_LISTS])

Adds a test that ctest gives GPUs of its own, through CUDA_VISIBLE_DEVICES. GPUs are counted when
ctest runs. Without enough of them the test skips with the reason, or fails under
CUDA_ARCH_AUTO_REQUIRE_GPU.

REQUIRES
  Features that its GPUs must have, besides those that cuda_arch_auto_target gave <command>.
GPUS
  How many it gets: 1 by default, 64 at most.
SANITIZE
  Adds a test <name>.<tool> for each of memcheck, racecheck, initcheck and synccheck.

The other keywords are those of add_test.
#]]
_cuda_arch_auto_use(commands/private/Arguments)

function(cuda_arch_auto_add_test)
  set(values NAME GPUS WORKING_DIRECTORY)
  set(lists COMMAND REQUIRES SANITIZE CONFIGURATIONS)
  _cuda_arch_auto_parse_arguments(
    cuda_arch_auto_add_test 0 COMMAND_EXPAND_LISTS "${values}" "${lists}"
  )
  _cuda_arch_auto_use(commands/private/Tests)

  # A list cannot hold every argument (an empty one, a lone bracket), so each gets a variable.
  set(words "")
  set(keywords ${values} ${lists} COMMAND_EXPAND_LISTS)
  set(keyword "")
  set(index 0)
  while(index LESS ARGC)
    if(ARGV${index} IN_LIST keywords)
      set(keyword "${ARGV${index}}")
    elseif(keyword STREQUAL "GPUS")
      set(arg_GPUS "${ARGV${index}}") # Before 3.31, an empty value would go unnoticed.
    elseif(keyword STREQUAL "COMMAND")
      set(word${index} "${ARGV${index}}")
      list(APPEND words word${index})
    endif()
    math(EXPR index "${index} + 1")
  endwhile()
  _cuda_arch_auto_add_gpu_tests("${words}")
endfunction()
