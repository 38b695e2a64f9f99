# The configure's half of cuda_arch_auto_add_test. testing/ has the half that ctest runs.
_cuda_arch_auto_use(
  apply/Current apply/Finish decide/ArchLists decide/Features decide/TargetFeatures
  gather/gpu/Helper gather/gpu/Launcher gather/settings/Inputs support/Files support/Messages
  support/Record support/Text
)

# Checks the arguments in the record <given>, and readies this directory. The result has the test's
# `gpus`, `features`, `tools`, `target` and `directory`, and the words that `start` its program.
function(_cuda_arch_auto_test_request record given)
  if(${given}.NAME STREQUAL "" OR ${given}.COMMAND STREQUAL "")
    _cuda_arch_auto_fail("cuda_arch_auto_add_test needs NAME <name> and COMMAND <command>.")
  endif()
  _cuda_arch_auto_clear(features error)
  if(NOT ${given}.REQUIRES STREQUAL "")
    _cuda_arch_auto_parse_features(features error "${${given}.REQUIRES}")
  endif()
  string(STRIP "${${given}.GPUS}" gpus)
  if(NOT gpus MATCHES "^[1-9][0-9]?$" OR gpus GREATER 64)
    set(error "GPUS takes a number from 1 to 64.\n  ${gpus}")
  endif()
  _cuda_arch_auto_names(tools "${${given}.SANITIZE}")
  set(unknown "${tools}")
  list(REMOVE_ITEM unknown memcheck racecheck initcheck synccheck)
  if(NOT unknown STREQUAL "")
    list(JOIN unknown ", " unknown)
    set(error "SANITIZE takes memcheck, racecheck, initcheck and synccheck.\n  ${unknown}")
  endif()
  if(error)
    _cuda_arch_auto_fail("cuda_arch_auto_add_test(${${given}.NAME}): ${error}")
  endif()

  # ctest reads a directory's TEST_INCLUDE_FILES before its tests and its children after them, so
  # the script that sets the tests' properties hangs on a child.
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/CudaArchAuto.tests")
  _cuda_arch_auto_recall(setup "tests ${directory}")
  if(setup.fields STREQUAL "")
    _cuda_arch_auto_test_setup(setup "${directory}")
    _cuda_arch_auto_remember("tests ${directory}" setup)
    get_filename_component(source "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../testing" ABSOLUTE)
    add_subdirectory("${source}" "${directory}" EXCLUDE_FROM_ALL)
    _cuda_arch_auto_at_end(_cuda_arch_auto_write_test_scripts)
  endif()
  _cuda_arch_auto_test_program(start target "${${given}.COMMAND}")
  list(PREPEND start "${setup.starter}")
  _cuda_arch_auto_return(${record} gpus features tools target directory start)
endfunction()

# What to run for a command's first <word>, and the name of the target that it may stand for. As in
# add_test, an executable target means its file behind its emulator, even if it is added later.
function(_cuda_arch_auto_test_program out target_out word)
  set(program "${word}")
  _cuda_arch_auto_clear(target prefix)
  if(word MATCHES "^\\$<TARGET_FILE:([^$>]+)>$|^([A-Za-z0-9_.:+-]+)$")
    set(target "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
    set(has_type "$<STREQUAL:$<TARGET_PROPERTY:${target},TYPE>,EXECUTABLE>")
    set(is_program "$<BOOL:$<$<TARGET_EXISTS:${target}>:${has_type}>>")
    set(program "$<${is_program}:$<TARGET_FILE:${target}>>$<$<NOT:${is_program}>:${word}>")
    set(emulator "${CMAKE_CROSSCOMPILING_EMULATOR}")
    if(TARGET ${target})
      _cuda_arch_auto_property(emulator TARGET ${target} CROSSCOMPILING_EMULATOR)
    endif()
    if(CMAKE_CROSSCOMPILING)
      list(TRANSFORM emulator REPLACE ".+" "$<${is_program}:\\0>")
      list(PREPEND program ${emulator})
    endif()
    if(TARGET "${word}")
      _cuda_arch_auto_property(prefix TARGET ${word} TEST_LAUNCHER)
    endif()
  endif()
  set(${out} ${prefix} "${program}" PARENT_SCOPE)
  set(${target_out} "${target}" PARENT_SCOPE)
endfunction()

# What ctest's half needs to know of this <directory>. Each test begins with the `starter`. In a
# cross build that is a link, which ctest's half points at the `host_starter` or, on the machine
# that the build is for, at the `target_starter`.
function(_cuda_arch_auto_test_setup record directory)
  _cuda_arch_auto_current(decision cuda_arch_auto_add_test)
  _cuda_arch_auto_launcher(route)
  _cuda_arch_auto_unpack(route)
  set(builders ${CMAKE_CXX_COMPILER} ${decision.host} installed project)
  _cuda_arch_auto_clear(emulator host_starter target_starter)
  if(CMAKE_CROSSCOMPILING)
    set(builders project ${decision.host})
    set(emulator "${CMAKE_CROSSCOMPILING_EMULATOR}")
  endif()
  _cuda_arch_auto_test_helper(probe probe/driver_probe.cpp ${builders})
  _cuda_arch_auto_test_helper(starter testing/gpu_launcher.cpp ${builders})
  if(CMAKE_CROSSCOMPILING)
    # The target's program may have the path that the host's is about to get.
    set(target_starter "${shared}/target_launcher")
    file(CREATE_LINK "${starter}" "${target_starter}" COPY_ON_ERROR)
    _cuda_arch_auto_test_helper(host_starter testing/gpu_launcher.cpp installed project)
    get_filename_component(suffix "${starter}" LAST_EXT)
    set(starter "${shared}/cross_launcher${suffix}")
  endif()
  set(tool_directories ${decision.toolkit.bin_dirs} "${decision.toolkit.root}/compute-sanitizer")
  set(timeout ${decision.settings.timeout})
  set(top "${CMAKE_BINARY_DIR}")

  # The variable beats the environment of ctest, which beats that of the configure.
  _cuda_arch_auto_input(require_gpu REQUIRE_GPU)
  if(CUDA_ARCH_AUTO_REQUIRE_GPU)
    set(require_gpu always)
  endif()
  set(
    programs
    probe
    emulator
    starter
    host_starter
    target_starter
    tool_directories
  )
  _cuda_arch_auto_return(${record} ${route.fields} ${programs} timeout require_gpu directory top)
endfunction()

function(_cuda_arch_auto_test_helper out source)
  _cuda_arch_auto_helper(helper ${source} ${ARGN})
  if(helper.program STREQUAL "")
    _cuda_arch_auto_fail("GPU tests need a C++11 compiler for ${source}.\n${helper.error}")
  endif()
  set(${out} "${helper.program}" PARENT_SCOPE)
endfunction()

function(_cuda_arch_auto_register_test request name tool)
  string(SHA1 key "${${request}.directory} ${name}")
  set(${request}.name "${name}")
  set(${request}.tool "${tool}")
  list(APPEND ${request}.fields name tool)
  _cuda_arch_auto_remember(test.${key} ${request})
  set_property(GLOBAL APPEND PROPERTY _cuda_arch_auto.tests ${key})
endfunction()

# Writes each directory's script, now that the tests' targets are final. The scripts run a copy of
# the modules, so that a build tree can be tested where the sources are not.
function(_cuda_arch_auto_write_test_scripts)
  get_filename_component(source "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.." ABSOLUTE)
  _cuda_arch_auto_work_directory(work)
  file(COPY "${source}/" DESTINATION "${work}/modules" NO_SOURCE_PERMISSIONS)
  _cuda_arch_auto_cmake_string(use "${work}/modules/Use.cmake")

  set(directories "")
  get_property(keys GLOBAL PROPERTY _cuda_arch_auto.tests)
  foreach(key IN LISTS keys)
    _cuda_arch_auto_recall(test test.${key})
    string(SHA1 id "${test.directory}")
    if(NOT test.directory IN_LIST directories)
      list(APPEND directories "${test.directory}")
      set(tests.${id} "")
    endif()
    _cuda_arch_auto_test_line(line test)
    string(APPEND tests.${id} "${line}\n")
  endforeach()
  foreach(directory IN LISTS directories)
    _cuda_arch_auto_recall(setup "tests ${directory}")
    set(settings "")
    foreach(field IN LISTS setup.fields ITEMS fields)
      _cuda_arch_auto_cmake_string(value "${setup.${field}}")
      string(APPEND settings "set(_cuda_arch_auto_setup.${field} ${value})\n")
    endforeach()
    string(SHA1 id "${directory}")
    set(tests "${tests.${id}}")
    configure_file("${source}/testing/Tests.cmake.in" "${directory}/Tests.cmake" @ONLY)
  endforeach()
endfunction()

# The script's line for <test>, with what its target requires.
function(_cuda_arch_auto_test_line out test)
  _cuda_arch_auto_unpack(${test})
  _cuda_arch_auto_clear(left_out needed)
  if(TARGET "${target}")
    _cuda_arch_auto_property(left_out TARGET ${target} _cuda_arch_auto_left_out)
    _cuda_arch_auto_property(fit_key TARGET ${target} _cuda_arch_auto_fit)
    if(NOT fit_key STREQUAL "")
      _cuda_arch_auto_recall(fit fit.${fit_key})
      _cuda_arch_auto_needed(needed "${fit.needs}" "required|optional")
    endif()
  endif()
  if(NOT left_out STREQUAL "")
    set(left_out "${target} is left out of this build. ${left_out}")
  endif()
  _cuda_arch_auto_sorted(features ${needed} ${features})
  set(line "_cuda_arch_auto_allot(_cuda_arch_auto_setup")
  foreach(
    field
    IN
    ITEMS name gpus features tool left_out
  )
    _cuda_arch_auto_cmake_string(value "${${field}}")
    string(APPEND line " ${value}")
  endforeach()
  set(${out} "${line})" PARENT_SCOPE)
endfunction()
