# Turning a decision into the project's variables.
_cuda_arch_auto_use(
  apply/Current apply/Finish apply/Nvtx apply/Summary apply/Tree decide/ArchLists
  gather/settings/Inputs gather/settings/Settings resolve/Report resolve/Resolve support/Files
  support/Messages support/Record
)

# The decision for the present inputs, with its `key` and `report`. It is made once for each set of
# them.
function(_cuda_arch_auto_decide decision)
  _cuda_arch_auto_settings(inputs)
  _cuda_arch_auto_fingerprint(key inputs)
  _cuda_arch_auto_recall(made "decision.${key}")
  if(NOT made.fields)
    _cuda_arch_auto_resolve(made inputs)
    _cuda_arch_auto_check_tree(made)
    _cuda_arch_auto_report(made.report made)
    set(made.key ${key})
    list(APPEND made.fields key report)
    _cuda_arch_auto_remember("decision.${key}" made)
  endif()
  _cuda_arch_auto_pass_on(${decision} made)
endfunction()

# The variables to set, as a record. The <occasion> is one of:
#   identify     CMake is about to identify the CUDA compiler
#   identified   it has done so, and that decision is now kept
#   enabled      CUDA was enabled earlier, in this configure or another
#   package      the project looks for the toolkit
function(_cuda_arch_auto_apply results occasion)
  if(occasion STREQUAL "identified")
    _cuda_arch_auto_current(decision enable_language)
  else()
    _cuda_arch_auto_decide(decision)
  endif()
  if(NOT decision.refusal STREQUAL "")
    set(${results}.fields "" PARENT_SCOPE)
    _cuda_arch_auto_refuse(decision ${occasion})
    return()
  endif()

  _cuda_arch_auto_make_current(decision)
  _cuda_arch_auto_results(variables decision ${occasion})
  if(NOT occasion STREQUAL "identify")
    _cuda_arch_auto_keep_in_tree(decision ${occasion})
    _cuda_arch_auto_add_nvtx(decision.toolkit "${decision.root}")
    if(decision.settings.override)
      _cuda_arch_auto_use(apply/Override)
      _cuda_arch_auto_start_override(variables "${decision.settings.replaced}")
    endif()
  endif()
  foreach(name IN ITEMS CMAKE_CUDA_ARCHITECTURES CUDAToolkit_ROOT CMAKE_CUDA_HOST_COMPILER)
    if(name IN_LIST variables.fields AND NOT occasion STREQUAL "identified")
      _cuda_arch_auto_users_value(own ${name})
      _cuda_arch_auto_note_published(${name} "${variables.${name}}" "${own.normal}")
    endif()
  endforeach()
  _cuda_arch_auto_pass_on(${results} variables)
endfunction()

# A project that only looks for the toolkit may never enable CUDA, so it is left to CMake's own
# search. But that search would ignore CUDA_ARCH_AUTO_TOOLKIT.
function(_cuda_arch_auto_refuse decision occasion)
  _cuda_arch_auto_input(pin TOOLKIT)
  get_property(is_said GLOBAL PROPERTY _cuda_arch_auto.cache_before_package SET)
  if(NOT occasion STREQUAL "package" OR NOT pin STREQUAL "")
    _cuda_arch_auto_protect_tree(${occasion})
    _cuda_arch_auto_write_report(${decision})
    _cuda_arch_auto_fail("${${decision}.refusal}")
  elseif(NOT is_said)
    get_cmake_property(names CACHE_VARIABLES)
    set_property(GLOBAL PROPERTY _cuda_arch_auto.cache_before_package "${names}")
    string(REGEX MATCH "[^\n]*" cause "${${decision}.refusal}")
    _cuda_arch_auto_say("find_package is left to CMake's own search: ${cause}")
  endif()
endfunction()

# Makes <decision> this directory's, and tells the user unless it only repeats an earlier one.
function(_cuda_arch_auto_make_current decision)
  set_property(DIRECTORY PROPERTY _cuda_arch_auto_decision ${${decision}.key})
  get_property(first GLOBAL PROPERTY _cuda_arch_auto_decision)
  if(NOT first)
    set_property(GLOBAL PROPERTY _cuda_arch_auto_decision ${${decision}.key})
    _cuda_arch_auto_at_end()
  endif()
  string(SHA1 outcome "${${decision}.architectures} ${${decision}.compiler} ${${decision}.host}")
  get_property(told GLOBAL PROPERTY _cuda_arch_auto.told)
  if(NOT outcome IN_LIST told)
    set_property(GLOBAL APPEND PROPERTY _cuda_arch_auto.told ${outcome})
    _cuda_arch_auto_print_summary(${decision})
    _cuda_arch_auto_write_report(${decision})
  endif()
endfunction()

# The first directory to report writes at the top of the build tree, and others in their own.
function(_cuda_arch_auto_write_report decision)
  get_property(first GLOBAL PROPERTY _cuda_arch_auto.first_to_report)
  set(directory "${CMAKE_CURRENT_BINARY_DIR}")
  if(NOT first OR first STREQUAL directory)
    set_property(GLOBAL PROPERTY _cuda_arch_auto.first_to_report "${directory}")
    set(directory "${CMAKE_BINARY_DIR}")
  endif()
  _cuda_arch_auto_write("${directory}/cuda-arch-auto.json" "${${decision}.report}\n")
endfunction()

function(_cuda_arch_auto_results record decision occasion)
  set(CMAKE_CUDA_ARCHITECTURES "${${decision}.architectures}")
  set(CUDAToolkit_ROOT "${${decision}.root}")
  set(names CMAKE_CUDA_ARCHITECTURES CUDAToolkit_ROOT)
  if(occasion STREQUAL "identify")
    set(CMAKE_CUDA_COMPILER "${${decision}.compiler}")
    set(CMAKE_CUDA_COMPILER_ARG1 "${${decision}.settings.pins.arguments}")
    list(APPEND names CMAKE_CUDA_COMPILER)
    if(NOT CMAKE_CUDA_COMPILER_ARG1 STREQUAL "")
      list(APPEND names CMAKE_CUDA_COMPILER_ARG1)
    endif()
    if(${decision}.host AND NOT ${decision}.settings.pins.host_name STREQUAL "-ccbin")
      set(CMAKE_CUDA_HOST_COMPILER "${${decision}.host}")
      list(APPEND names CMAKE_CUDA_HOST_COMPILER)
    endif()
  elseif(NOT occasion STREQUAL "package")
    _cuda_arch_auto_link_directories(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES ${decision})
    list(APPEND names CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES)
  endif()

  set(ARCHITECTURES "${${decision}.architectures}")
  _cuda_arch_auto_dotted(GPUS "${${decision}.machine.gpus}")
  set(DRIVER_VERSION "${${decision}.machine.driver}")
  set(TOOLKIT_VERSION "${${decision}.toolkit.full_version}")
  set(TOOLKIT_ROOT "${${decision}.toolkit.root}")
  set(TOOLKIT_COMPONENTS "${${decision}.components}")
  set(HOST_COMPILER "${${decision}.host}")
  set(PROBE_STATUS "${${decision}.probe.status}")
  _cuda_arch_auto_run_path(RPATH ${decision})
  foreach(
    name
    IN
    ITEMS
      ARCHITECTURES
      GPUS
      DRIVER_VERSION
      TOOLKIT_VERSION
      TOOLKIT_ROOT
      TOOLKIT_COMPONENTS
      HOST_COMPILER
      PROBE_STATUS
      RPATH
  )
    set(CUDA_ARCH_AUTO_${name} "${${name}}")
    list(APPEND names CUDA_ARCH_AUTO_${name})
  endforeach()
  _cuda_arch_auto_return(${record} ${names})
endfunction()

# The directories that programs load the toolkit's libraries and the C++ runtime from, apart from
# the system's own.
function(_cuda_arch_auto_run_path out decision)
  get_filename_component(runtime "${${decision}.runtime}" DIRECTORY)
  set(directories ${${decision}.toolkit.library_dirs} ${runtime} "")
  list(FILTER directories EXCLUDE REGEX "^$|^(/usr)?/lib(64)?(/[^/]*-linux-[^/]*)?$")
  if(${decision}.settings.is_cross OR CMAKE_HOST_WIN32)
    set(directories "")
  endif()
  set(${out} "${directories}" PARENT_SCOPE)
endfunction()

# What the C++ compiler is told to search when it links CUDA code. CMake's own list loses a toolkit
# whose path has a space. And it has every directory of the host compiler, whose C and C++ libraries
# would replace the C++ compiler's own: of those, only a newer C++ runtime is wanted.
function(_cuda_arch_auto_link_directories out decision)
  set(directories "${CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES}")
  if(NOT ${decision}.is_mixed)
    list(APPEND directories ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
    list(REMOVE_DUPLICATES directories)
  elseif(NOT ${decision}.runtime STREQUAL "")
    _cuda_arch_auto_work_directory(work)
    file(MAKE_DIRECTORY "${work}/cxx-runtime")
    file(CREATE_LINK "${${decision}.runtime}" "${work}/cxx-runtime/libstdc++.so" SYMBOLIC)
    list(APPEND directories "${work}/cxx-runtime")
  endif()
  set(${out} "${directories}" PARENT_SCOPE)
endfunction()
