# Shares the GPUs out among the tests. This runs inside ctest, each time that it reads the tests,
# and leaves its orders for gpu_launcher.cpp in each test's environment.
_cuda_arch_auto_use(
  commands/private/Tools decide/ArchLists decide/Features gather/gpu/Driver gather/gpu/Launcher
  support/Files support/Json support/Record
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
  if(
    host_starter
    AND "${emulator}${launcher}" STREQUAL ""
    AND NOT machine.status STREQUAL "unknown"
  )
    file(CREATE_LINK "${target_starter}" "${starter}" COPY_ON_ERROR)
  elseif(host_starter)
    file(CREATE_LINK "${host_starter}" "${starter}" COPY_ON_ERROR)
  endif()

  _cuda_arch_auto_sanitizer(sanitizer "${tool_directories}")
  string(STRIP "$ENV{CUDA_ARCH_AUTO_REQUIRE_GPU}" must_run)
  if(must_run STREQUAL "" OR require_gpu STREQUAL "always")
    set(must_run "${require_gpu}")
  endif()
  _cuda_arch_auto_return(${setup} ${${setup}.fields} sanitizer must_run)
endfunction()

# Whether the project's own tests in the <directory>... or below use ctest's resources. ctest takes
# one spec, and ours would keep those tests from running.
function(_cuda_arch_auto_has_own_resources out)
  list(TRANSFORM ARGN APPEND /CTestTestfile.cmake OUTPUT_VARIABLE files)
  set(lines "")
  while(NOT files STREQUAL "" AND NOT lines MATCHES "RESOURCE_")
    list(POP_FRONT files file)
    get_filename_component(directory "${file}" DIRECTORY)
    if(EXISTS "${file}")
      file(
        STRINGS "${file}"
        lines
        ENCODING UTF-8
        REGEX "RESOURCE_(GROUPS|SPEC)|(subdirs|include)\\("
      )
      string(
        REGEX REPLACE "subdirs\\(\"([^\"]+)"
        "include(\"\\1/CTestTestfile.cmake"
        next
        "${lines}"
      )
      string(REGEX MATCHALL "include\\(\"[^\"]+" next "${next}")
      list(TRANSFORM next REPLACE "^include\\(\"(.*)" "\\1")
      list(TRANSFORM next PREPEND "${directory}/" REGEX "^([^/][^:]|[^/]/)")
      list(APPEND files ${next})
    endif()
  endwhile()
  string(REGEX MATCH "RESOURCE_" found "${lines}")
  set(${out} "${found}" PARENT_SCOPE)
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
    _cuda_arch_auto_json(gpu id count)
    string(APPEND gpus ",${gpu}")
    math(EXPR count "${count} + 1")
  endforeach()
  set(major 1)
  set(minor 0)
  _cuda_arch_auto_json(version JSON major major minor minor)
  _cuda_arch_auto_json(local ITEMS gpus gpus)
  _cuda_arch_auto_json(spec JSON version version ITEMS local local)
  _cuda_arch_auto_write("${directory}/gpus-${count}.json" "${spec}\n")
  set(${out} "${directory}/gpus-${count}.json" PARENT_SCOPE)
endfunction()

# Sets up <test>. Further arguments: how many GPUs it needs, their features, the sanitizer's tool if
# it runs under one, and a reason to skip that the configure knew.
function(_cuda_arch_auto_allot setup test count features)
  set(tool "${ARGV4}")
  set(obstacle "${ARGV5}")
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
    list(
      PREPEND prefix
      sh
      "${here}/on_node.sh"
      "${probe}"
      ${timeout}
      ${count}
      ${choice.pattern}
      ${need}
    )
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

# The record has a `pattern` for the capabilities that have <features>, and no `obstacle`.
function(_cuda_arch_auto_capable_gpus record features)
  _cuda_arch_auto_clear(pattern obstacle)
  foreach(gpu RANGE 20 199)
    _cuda_arch_auto_gpu_lacks(lack ${gpu} "" "${features}")
    if(lack STREQUAL "")
      list(APPEND pattern ${gpu})
    endif()
  endforeach()
  _cuda_arch_auto_dotted(pattern "${pattern}")
  string(JOIN "|" pattern none ${pattern})
  _cuda_arch_auto_return(${record} pattern obstacle)
endfunction()

# The record has the `suitable` GPUs as "<number>=<name for CUDA_VISIBLE_DEVICES>", and how many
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
  set(uses_locks "${machine.uses_locks}")
  _cuda_arch_auto_return(${record} suitable groups obstacle uses_locks)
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
  _cuda_arch_auto_recall(said "said ${reason}")
  if(said.fields STREQUAL "")
    set(said.fields reason)
    _cuda_arch_auto_remember("said ${reason}" said)
    message(NOTICE "CudaArchAuto: some GPU tests will skip. ${reason}")
  endif()
endfunction()

# Adds to the environment of <test>: in ctest, setting that property appends.
function(_cuda_arch_auto_order test name value)
  string(REPLACE ";" "\\;" value "${value}")
  set_tests_properties("${test}" PROPERTIES ENVIRONMENT "_CUDA_ARCH_AUTO_${name}=${value}")
endfunction()
