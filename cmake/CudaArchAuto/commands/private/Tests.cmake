# The configure's half of cuda_arch_auto_add_test. testing/ has the half that ctest runs.
_cuda_arch_auto_use(
  apply/Current apply/Finish decide/ArchLists decide/Features decide/TargetFeatures
  gather/gpu/Driver gather/settings/Inputs gather/toolkit/HostCompilers support/Files
  support/Messages support/Record support/Text
)

# Adds the tests that the caller's arg_<KEYWORD> describe. <words> names the command's variables.
function(_cuda_arch_auto_add_gpu_tests words)
  _cuda_arch_auto_test_request(request)
  _cuda_arch_auto_prepare_directory(launcher)
  list(POP_FRONT words first)
  _cuda_arch_auto_test_program(program target "${${first}}")
  list(TRANSFORM words REPLACE ".+" "\"\${\\0}\"")
  list(JOIN words " " arguments)

  set(options "")
  foreach(keyword IN ITEMS CONFIGURATIONS WORKING_DIRECTORY)
    if(DEFINED arg_${keyword})
      list(APPEND options ${keyword} ${arg_${keyword}})
    endif()
  endforeach()
  if(arg_COMMAND_EXPAND_LISTS)
    list(APPEND options COMMAND_EXPAND_LISTS)
  endif()

  foreach(tool IN ITEMS "" ${request.tools})
    set(name "${arg_NAME}")
    if(tool)
      string(APPEND name .${tool})
    endif()
    cmake_language(
      EVAL CODE
        "add_test(NAME \"\${name}\" COMMAND \"\${launcher}\" \${program} ${arguments} \${options})"
    )
    set_tests_properties("${name}" PROPERTIES SKIP_RETURN_CODE 77)
    _cuda_arch_auto_register_test("${name}" "${target}" "${tool}" request)
  endforeach()
endfunction()

# The `gpus`, `features` and `tools` in the caller's arg_<KEYWORD>, or a stop.
function(_cuda_arch_auto_test_request record)
  if("${arg_NAME}" STREQUAL "" OR "${arg_COMMAND}" STREQUAL "")
    _cuda_arch_auto_fail("cuda_arch_auto_add_test needs NAME <name> and COMMAND <command>.")
  endif()
  _cuda_arch_auto_clear(features error)
  if(DEFINED arg_REQUIRES)
    _cuda_arch_auto_parse_features(features error "${arg_REQUIRES}")
  endif()

  set(gpus 1)
  if(DEFINED arg_GPUS)
    string(STRIP "${arg_GPUS}" gpus)
  endif()
  if(NOT gpus MATCHES "^[1-9][0-9]?$" OR gpus GREATER 64)
    set(error "GPUS takes a number from 1 to 64.\n  ${arg_GPUS}")
  endif()

  _cuda_arch_auto_names(tools "${arg_SANITIZE}")
  set(unknown "${tools}")
  list(REMOVE_ITEM unknown memcheck racecheck initcheck synccheck)
  if(NOT unknown STREQUAL "")
    list(JOIN unknown ", " unknown)
    set(error "SANITIZE takes memcheck, racecheck, initcheck and synccheck.\n  ${unknown}")
  endif()
  if(error)
    _cuda_arch_auto_fail("cuda_arch_auto_add_test(${arg_NAME}): ${error}")
  endif()
  _cuda_arch_auto_return(${record} gpus features tools)
endfunction()

# What to run for a command's first <word>, and the name of the target that it may stand for. As in
# add_test, an executable target means its file, even if it is added later.
function(_cuda_arch_auto_test_program out target_out word)
  set(program "${word}")
  set(target "")
  if(word MATCHES "^\\$<TARGET_FILE:([^$>]+)>$")
    set(target "${CMAKE_MATCH_1}")
  elseif(word MATCHES "^[A-Za-z0-9_.:+-]+$")
    set(target "${word}")
    set(has_type "$<STREQUAL:$<TARGET_PROPERTY:${word},TYPE>,EXECUTABLE>")
    set(is_program "$<BOOL:$<$<TARGET_EXISTS:${word}>:${has_type}>>")
    set(program "$<${is_program}:$<TARGET_FILE:${word}>>$<$<NOT:${is_program}>:${word}>")
    if(TARGET ${word})
      get_property(prefix TARGET ${word} PROPERTY TEST_LAUNCHER)
      list(PREPEND program ${prefix})
    endif()
  endif()
  set(${out} "${program}" PARENT_SCOPE)
  set(${target_out} "${target}" PARENT_SCOPE)
endfunction()

# Readies this directory for GPU tests, and gives the launcher. ctest reads a directory's
# TEST_INCLUDE_FILES before its tests and its children after them, so the script that sets the
# tests' resources hangs on a child.
function(_cuda_arch_auto_prepare_directory launcher_out)
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/CudaArchAuto.tests")
  _cuda_arch_auto_recall(setup "tests ${directory}")
  if(NOT setup.fields)
    get_filename_component(modules "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.." ABSOLUTE)
    _cuda_arch_auto_test_setup(setup "${modules}")
    _cuda_arch_auto_remember("tests ${directory}" setup)
    add_subdirectory("${modules}/testing" "${directory}" EXCLUDE_FROM_ALL)
    set_property(GLOBAL APPEND PROPERTY _cuda_arch_auto_test_directories "${directory}")
    _cuda_arch_auto_at_end(_cuda_arch_auto_write_test_scripts)
  endif()
  set(${launcher_out} "${setup.launcher}" PARENT_SCOPE)
endfunction()

# What ctest's half needs to know of this directory.
function(_cuda_arch_auto_test_setup record modules)
  _cuda_arch_auto_current(decision cuda_arch_auto_add_test)
  set(compilers ${CMAKE_CXX_COMPILER} ${decision.host})
  if(NOT compilers)
    _cuda_arch_auto_installed_compilers(compilers "")
  endif()
  _cuda_arch_auto_test_helper(launcher "${modules}/testing/gpu_launcher.cpp" "${compilers}")
  _cuda_arch_auto_test_helper(probe "${modules}/probe/driver_probe.cpp" "${compilers}")
  set(tool_directories ${decision.toolkit.bin_dirs} "${decision.toolkit.root}/compute-sanitizer")
  set(timeout ${decision.settings.timeout})

  # The variable beats the environment of ctest, which beats that of the configure.
  _cuda_arch_auto_input(require_gpu REQUIRE_GPU)
  if(CUDA_ARCH_AUTO_REQUIRE_GPU)
    set(require_gpu always)
  endif()
  _cuda_arch_auto_return(${record} launcher probe tool_directories timeout require_gpu)
endfunction()

# The program that the first of <compilers> that can makes from <source>, once for all directories.
function(_cuda_arch_auto_test_helper out source compilers)
  get_property(program GLOBAL PROPERTY "_cuda_arch_auto_program ${source}")
  set(problems "GPU tests need a C++11 compiler for ${source}.")
  foreach(compiler IN LISTS compilers)
    if(NOT program)
      _cuda_arch_auto_host_program(program "${source}" "${compiler}")
      string(APPEND problems "\n${compiler}: ${program.error}")
    endif()
  endforeach()
  if(NOT program)
    _cuda_arch_auto_fail("${problems}")
  endif()
  set_property(GLOBAL PROPERTY "_cuda_arch_auto_program ${source}" "${program}")
  set(${out} "${program}" PARENT_SCOPE)
endfunction()

function(_cuda_arch_auto_register_test name target tool request)
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/CudaArchAuto.tests")
  string(SHA1 key "${directory} ${name}")
  _cuda_arch_auto_copy(test ${request})
  foreach(field IN ITEMS name target tool)
    set(test.${field} "${${field}}")
    list(APPEND test.fields ${field})
  endforeach()
  _cuda_arch_auto_remember(${key} test)
  set_property(GLOBAL APPEND PROPERTY "_cuda_arch_auto_tests ${directory}" ${key})
endfunction()

# Writes each directory's script, now that the tests' targets are final. The scripts run a copy of
# the modules, so that a build tree can be tested where the sources are not.
function(_cuda_arch_auto_write_test_scripts)
  get_filename_component(source "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.." ABSOLUTE)
  _cuda_arch_auto_work_directory(work)
  file(COPY "${source}/" DESTINATION "${work}/modules" NO_SOURCE_PERMISSIONS)
  _cuda_arch_auto_quoted(use "${work}/modules/Use.cmake")

  get_property(directories GLOBAL PROPERTY _cuda_arch_auto_test_directories)
  foreach(directory IN LISTS directories)
    _cuda_arch_auto_recall(setup "tests ${directory}")
    _cuda_arch_auto_quoted(
      settings "${directory}" "${setup.probe}" "${setup.timeout}" "${setup.require_gpu}"
      "${setup.tool_directories}"
    )
    set(tests "")
    get_property(keys GLOBAL PROPERTY "_cuda_arch_auto_tests ${directory}")
    foreach(key IN LISTS keys)
      _cuda_arch_auto_test_line(line ${key})
      string(APPEND tests "${line}\n")
    endforeach()
    configure_file("${source}/testing/Tests.cmake.in" "${directory}/Tests.cmake" @ONLY)
  endforeach()
endfunction()

# The script's line for the test remembered under <key>, with what its target requires.
function(_cuda_arch_auto_test_line out key)
  _cuda_arch_auto_recall(test ${key})
  _cuda_arch_auto_clear(left_out fit.needs features)
  if(TARGET "${test.target}")
    get_property(left_out TARGET ${test.target} PROPERTY _cuda_arch_auto_left_out)
    get_property(fit_key TARGET ${test.target} PROPERTY _cuda_arch_auto_fit)
    if(fit_key)
      _cuda_arch_auto_recall(fit fit.${fit_key})
      _cuda_arch_auto_needed(features "${fit.needs}" "required|optional")
    endif()
  endif()
  if(left_out)
    set(left_out "${test.target} is left out of this build. ${left_out}")
  endif()
  _cuda_arch_auto_sorted(features ${features} ${test.features})
  _cuda_arch_auto_quoted(
    code "${test.name}" ${test.gpus} "${features}" "${test.tool}" "${left_out}"
  )
  set(${out} "_cuda_arch_auto_allot(_cuda_arch_auto_setup ${code})" PARENT_SCOPE)
endfunction()

# The arguments as CMake code that gives the same arguments.
function(_cuda_arch_auto_quoted out)
  set(code "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE 1 ${last})
    _cuda_arch_auto_cmake_string(text "${ARGV${index}}")
    string(APPEND code " ${text}")
  endforeach()
  string(SUBSTRING "${code}" 1 -1 code)
  set(${out} "${code}" PARENT_SCOPE)
endfunction()
