# Shares the GPUs out among the tests. This runs inside ctest, each time that it reads the tests,
# and leaves its orders for gpu_launcher.cpp in each test's environment.
_cuda_arch_auto_use(
  commands/private/Tools decide/Features gather/gpu/Driver support/Files support/Record
)

# Looks at this machine for one directory's tests. The record has the `sanitizer` and whether a test
# `must_run`.
function(
  _cuda_arch_auto_begin_tests
  record
  directory
  probe
  timeout
  require_gpu
  tool_directories
)
  _cuda_arch_auto_recall(machine machine)
  if(NOT machine.fields)
    _cuda_arch_auto_ask_driver(machine "${probe}" ${timeout})
    _cuda_arch_auto_remember(machine machine)
  endif()
  # A spec of the project's wins here, and one on ctest's command line wins over both.
  if(machine.devices AND NOT CTEST_RESOURCE_SPEC_FILE)
    _cuda_arch_auto_write_spec(spec "${directory}" "${machine.devices}")
    set(CTEST_RESOURCE_SPEC_FILE "${spec}" PARENT_SCOPE)
  endif()

  _cuda_arch_auto_sanitizer(sanitizer "${tool_directories}")
  string(STRIP "$ENV{CUDA_ARCH_AUTO_REQUIRE_GPU}" must_run)
  if(must_run STREQUAL "" OR require_gpu STREQUAL "always")
    set(must_run "${require_gpu}")
  endif()
  _cuda_arch_auto_return(${record} sanitizer must_run)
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

# Writes a resource spec with one slot on each of <devices>. Its name tells its content, so that
# unlike machines can test one build tree at the same time.
function(_cuda_arch_auto_write_spec out directory devices)
  set(gpus "")
  set(count 0)
  foreach(device IN LISTS devices)
    list(APPEND gpus "{\"id\": \"${count}\"}")
    math(EXPR count "${count} + 1")
  endforeach()
  list(JOIN gpus ", " gpus)
  set(spec "${directory}/gpus-${count}.json")
  _cuda_arch_auto_write(
    "${spec}"
    "{\"version\": {\"major\": 1, \"minor\": 0}, \"local\": [{\"gpus\": [${gpus}]}]}\n"
  )
  set(${out} "${spec}" PARENT_SCOPE)
endfunction()

# Sets up <test>, which needs <count> GPUs with <features>, and runs under the sanitizer's <tool> if
# there is one. <obstacle> is a reason to skip that the configure knew.
function(
  _cuda_arch_auto_allot
  setup
  test
  count
  features
  tool
  obstacle
)
  _cuda_arch_auto_recall(choice "choice ${count} ${features}")
  if(NOT choice.fields)
    _cuda_arch_auto_choose_gpus(choice ${count} "${features}")
    _cuda_arch_auto_remember("choice ${count} ${features}" choice)
  endif()
  if(obstacle STREQUAL "")
    set(obstacle "${choice.obstacle}")
  endif()
  if(obstacle STREQUAL "" AND tool AND NOT ${setup}.sanitizer)
    set(obstacle "Neither compute-sanitizer nor cuda-memcheck is in the toolkit or on PATH.")
  endif()

  if(${setup}.must_run)
    _cuda_arch_auto_order("${test}" MUST_RUN 1)
  endif()
  if(NOT obstacle STREQUAL "")
    _cuda_arch_auto_hold_back("${test}" "${obstacle}" "${${setup}.must_run}")
    return()
  endif()
  set_tests_properties("${test}" PROPERTIES RESOURCE_GROUPS "${choice.groups},gpus:1")
  _cuda_arch_auto_order("${test}" COUNT ${count})
  _cuda_arch_auto_order("${test}" SUITABLE "${choice.suitable}")
  _cuda_arch_auto_order("${test}" VISIBLE "$ENV{CUDA_VISIBLE_DEVICES}")
  if(tool)
    string(JOIN "\n" prefix ${${setup}.sanitizer} --tool ${tool})
    _cuda_arch_auto_order("${test}" PREFIX "${prefix}")
  endif()
endfunction()

# The record has the `suitable` GPUs as "<number>=<name for CUDA_VISIBLE_DEVICES>,...", and how many
# `groups` to ask ctest for; or an `obstacle`. ctest cannot tell GPUs apart, so a test also takes as
# many as are unsuitable: whichever it gets, <count> of them will do.
function(_cuda_arch_auto_choose_gpus record count features)
  _cuda_arch_auto_recall(machine machine)
  _cuda_arch_auto_device_names(names "${machine.devices}")
  _cuda_arch_auto_clear(suitable obstacle lacks)
  set(groups ${count})
  set(number 0)
  foreach(gpu IN LISTS machine.devices)
    _cuda_arch_auto_gpu_lacks(lack ${gpu} "${machine.label.${gpu}}" "${features}")
    if(lack STREQUAL "")
      list(GET names ${number} name)
      list(APPEND suitable "${number}=${name}")
    else()
      math(EXPR groups "${groups} + 1")
      set(lacks " ${lack}")
    endif()
    math(EXPR number "${number} + 1")
  endforeach()

  list(LENGTH suitable found)
  if(number EQUAL 0)
    set(obstacle "No GPU was seen: ${machine.cause}.")
  elseif(found EQUAL 0)
    string(STRIP "${lacks}" obstacle)
  elseif(found LESS count)
    set(obstacle "The test needs ${count} GPUs, and only ${found} here will do.${lacks}")
  endif()
  list(JOIN suitable "," suitable)
  _cuda_arch_auto_return(${record} suitable groups obstacle)
endfunction()

# What CUDA_VISIBLE_DEVICES calls each of <devices>: the user's own entries, whose order the driver
# keeps, or else the devices' numbers.
function(_cuda_arch_auto_device_names out devices)
  string(REGEX MATCHALL "[A-Za-z0-9/-]+" names "$ENV{CUDA_VISIBLE_DEVICES}")
  # Before driver 570, the first MIG instance hides every other entry.
  if(devices MATCHES "^[0-9]+$" AND names MATCHES "MIG-[^;]*")
    set(names "${CMAKE_MATCH_0}")
  endif()
  list(LENGTH names named)
  list(LENGTH devices count)
  if(named LESS count)
    set(names "")
    foreach(number RANGE ${count})
      list(APPEND names ${number})
    endforeach()
  endif()
  set(${out} "${names}" PARENT_SCOPE)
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
  get_property(is_said GLOBAL PROPERTY "_cuda_arch_auto_said ${reason}")
  if(NOT is_said)
    set_property(GLOBAL PROPERTY "_cuda_arch_auto_said ${reason}" TRUE)
    message(NOTICE "CudaArchAuto: some GPU tests will skip. ${reason}")
  endif()
endfunction()

# Adds to the environment of <test>: in ctest, setting that property appends.
function(_cuda_arch_auto_order test name value)
  string(REPLACE ";" "\\;" value "${value}")
  set_tests_properties("${test}" PROPERTIES ENVIRONMENT "_CUDA_ARCH_AUTO_${name}=${value}")
endfunction()
