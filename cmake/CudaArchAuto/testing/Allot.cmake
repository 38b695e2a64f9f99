# Shares the GPUs out among the tests. This runs inside ctest, each time that it reads the tests,
# and leaves its orders for gpu_launcher.cpp in each test's environment.
_cuda_arch_auto_use(
  commands/private/Tools gather/gpu/Driver gather/gpu/Launcher support/Notes support/Record
  testing/Resources
)

# Completes <setup>, a record of _cuda_arch_auto_test_setup, for the machine that ctest runs on. It
# gets the `sanitizer`, whether a test `must_run`, and the `launcher` that is needed here.
function(_cuda_arch_auto_begin_tests setup)
  _cuda_arch_auto_unpack(${setup})
  _cuda_arch_auto_launcher_here(launcher "${launcher}")
  _cuda_arch_auto_recall(machine machine)
  if(launcher STREQUAL "" AND machine.fields STREQUAL "")
    set(${setup}.launcher "")
    list(PREPEND ${setup}.probe ${emulator})
    _cuda_arch_auto_ask_driver(machine ${setup})
    _cuda_arch_auto_has_own_resources(machine.uses_locks "${top}" "${directory}/../..")
    list(APPEND machine.fields uses_locks)
    _cuda_arch_auto_remember(machine machine)
  endif()
  # A spec of the project's wins here, and one on ctest's command line wins over both.
  if(machine.devices AND NOT machine.uses_locks AND NOT CTEST_RESOURCE_SPEC_FILE)
    _cuda_arch_auto_write_spec(spec "${directory}" "${machine.devices}")
    set(CTEST_RESOURCE_SPEC_FILE "${spec}" PARENT_SCOPE)
  endif()
  if(host_starter AND "${emulator}${launcher}" STREQUAL "" AND machine.status STREQUAL "unknown")
    set(machine.cause "this is a cross build, with no CMAKE_CROSSCOMPILING_EMULATOR")
    _cuda_arch_auto_remember(machine machine)
  elseif("${emulator}${launcher}" STREQUAL "")
    set(host_starter "${target_starter}")
  endif()
  if(host_starter)
    file(CREATE_LINK "${host_starter}" "${starter}" COPY_ON_ERROR)
  endif()

  _cuda_arch_auto_sanitizer(sanitizer "${tool_directories}")
  string(STRIP "$ENV{CUDA_ARCH_AUTO_REQUIRE_GPU}" must_run)
  if(must_run STREQUAL "" OR require_gpu STREQUAL "always")
    set(must_run "${require_gpu}")
  endif()
  _cuda_arch_auto_return(${setup} ${${setup}.fields} sanitizer must_run)
endfunction()

# The command that runs a program under a sanitizer and fails on a finding; empty if there is none.
function(_cuda_arch_auto_sanitizer out directories)
  _cuda_arch_auto_find_tool(command "${directories}" compute-sanitizer cuda-memcheck)
  if(command MATCHES "/compute-sanitizer[^/]*$")
    get_filename_component(prefix "${command}" REALPATH)
    get_filename_component(prefix "${prefix}/../.." ABSOLUTE)
    # The test may be a script that starts the real program.
    list(APPEND command --target-processes all)
    # Debian moves the sanitizer's libraries to where it does not look.
    set(libraries "${prefix}/lib/nvidia-cuda-toolkit/compute-sanitizer")
    if(EXISTS "${libraries}/libsanitizer-collection.so")
      list(APPEND command --injection-path "${libraries}")
    endif()
  endif()
  if(command)
    list(APPEND command --error-exitcode 1)
  endif()
  set(${out} "${command}" PARENT_SCOPE)
endfunction()

# Sets up <test>, which needs <count> GPUs with <features>. It may run under a sanitizer's <tool>, and
# the configure may have known of an <obstacle> that makes it skip.
function(
  _cuda_arch_auto_allot
  setup
  test
  count
  features
  tool
  obstacle
)
  _cuda_arch_auto_unpack(${setup})
  string(SHA1 key "${count} ${features} ${launcher}")
  _cuda_arch_auto_recall(choice choice.${key})
  if(choice.fields STREQUAL "" AND launcher STREQUAL "")
    _cuda_arch_auto_choose_gpus(choice ${count} "${features}")
  elseif(choice.fields STREQUAL "")
    _cuda_arch_auto_capable_gpus(choice "${features}")
  endif()
  if(obstacle STREQUAL "")
    set(obstacle "${choice.obstacle}")
  endif()
  if(obstacle STREQUAL "" AND tool AND emulator)
    set(obstacle "The sanitizers cannot run under an emulator.")
  elseif(obstacle STREQUAL "" AND tool AND NOT sanitizer)
    set(obstacle "Neither compute-sanitizer nor cuda-memcheck is in the toolkit or on PATH.")
  endif()

  set(prefix "")
  if(tool)
    set(prefix ${sanitizer} --tool ${tool})
  endif()
  set(verdict 77 skipped)
  if(must_run)
    _cuda_arch_auto_order("${test}" MUST_RUN 1)
    set(verdict 134 "failed, as CUDA_ARCH_AUTO_REQUIRE_GPU is on")
  endif()
  if(NOT obstacle STREQUAL "")
    _cuda_arch_auto_hold_back("${test}" "${obstacle}" "${must_run}")
  elseif(launcher STREQUAL "")
    _cuda_arch_auto_reserve_gpus("${test}" ${count} choice)
  else()
    # The scheduler shares out the GPUs, so only the job itself can see whether they will do.
    set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    string(JOIN " with " need "${verdict}. The test needs ${count} GPU(s)" ${features})
    list(PREPEND prefix ${timeout} ${count} ${choice.pattern} ${need})
    list(PREPEND prefix sh "${here}/on_node.sh" "${probe}")
    list(PREPEND prefix sh "${here}/../gather/gpu/launch.sh" ${queue_timeout})
    _cuda_arch_auto_order("${test}" LAUNCHER "${launcher}")
  endif()
  list(JOIN prefix "\n" prefix)
  _cuda_arch_auto_order("${test}" PREFIX "${prefix}")
  _cuda_arch_auto_remember(choice.${key} choice)
endfunction()

# Asks ctest for the GPUs of <choice>. Where there may be no spec, the test locks the first <count>
# suitable ones, and those move to the end of <choice> so that the next test gets others.
function(_cuda_arch_auto_reserve_gpus test count choice)
  set_tests_properties("${test}" PROPERTIES RESOURCE_GROUPS "${${choice}.groups},gpus:1")
  set(suitable "${${choice}.suitable}")
  list(JOIN suitable "," text)
  _cuda_arch_auto_order("${test}" COUNT ${count})
  _cuda_arch_auto_order("${test}" SUITABLE "${text}")
  _cuda_arch_auto_order("${test}" VISIBLE "$ENV{CUDA_VISIBLE_DEVICES}")
  if(${choice}.uses_locks AND NOT CTEST_RESOURCE_SPEC_FILE)
    foreach(turn RANGE 1 ${count})
      list(POP_FRONT suitable gpu)
      list(APPEND suitable ${gpu})
      set_tests_properties("${test}" PROPERTIES RESOURCE_LOCK "GPU ${gpu}")
    endforeach()
    set(${choice}.suitable "${suitable}" PARENT_SCOPE)
  endif()
endfunction()

# Makes <test> skip, or fail if it <must_run>. ctest hides a skipped test's output, so each reason
# is also printed once here.
function(_cuda_arch_auto_hold_back test reason must_run)
  string(REPLACE "\n" " " reason "${reason}")
  _cuda_arch_auto_order("${test}" OBSTACLE "${reason}")
  if(must_run)
    # Neither the test's own WILL_FAIL nor its PASS_REGULAR_EXPRESSION may turn this into a pass.
    set_tests_properties("${test}" PROPERTIES WILL_FAIL FALSE FAIL_REGULAR_EXPRESSION "REQUIRE_GPU")
    return()
  endif()
  _cuda_arch_auto_is_first(is_new "said.${reason}")
  if(is_new)
    message(NOTICE "CudaArchAuto: some GPU tests will skip. ${reason}")
  endif()
endfunction()

# Adds to the environment of <test>: in ctest, setting that property appends.
function(_cuda_arch_auto_order test name value)
  string(REPLACE ";" "\\;" value "${value}")
  set_tests_properties("${test}" PROPERTIES ENVIRONMENT "_CUDA_ARCH_AUTO_${name}=${value}")
endfunction()
