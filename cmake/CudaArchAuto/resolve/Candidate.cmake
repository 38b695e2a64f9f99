# Weighing one toolkit: first on paper, then by compiling and launching with it.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/../decide/Launches.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../decide/Plan.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../decide/VersionRange.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../gather/Shadow.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../gather/Toolkit.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../gather/Trial.cmake")

# What can be said of the toolkit at <path> without compiling. The record has `toolkit.*`, `plan.*`,
# the `problems` that rule it out, the components `missing` if that is all, and whether it `is_pinned_out` by the version pin.
function(_cuda_arch_auto_assess candidate path settings goal)
  _cuda_arch_auto_toolkit(toolkit "${path}" "${${settings}.pins.cxx}")
  _cuda_arch_auto_clear(plan.fields plan.unserved plan.rank is_pinned_out missing)
  set(problems "${toolkit.problem}")
  _cuda_arch_auto_in_range(is_allowed "${toolkit.version}" ${settings}.pins.range)
  if(toolkit.version AND NOT is_allowed)
    set(is_pinned_out TRUE)
    set(problems "CUDA_ARCH_AUTO_TOOLKIT asks for ${${settings}.pins.versions}.")
  elseif(problems STREQUAL "")
    if(${settings}.pins.clang)
      _cuda_arch_auto_clang_targets(toolkit.targets "${${settings}.pins.clang}" "${toolkit.targets}")
    endif()
    _cuda_arch_auto_plan(plan toolkit ${goal})
    set(problems "${plan.problems}")
    set(missing "${${settings}.components}")
    _cuda_arch_auto_components_of(present toolkit "${missing}")
    list(REMOVE_ITEM missing ${present} "")
    if(missing)
      list(JOIN missing ", " names)
      _cuda_arch_auto_add_line(problems "It lacks ${names} (CUDA_ARCH_AUTO_COMPONENTS).")
    endif()
    if(plan.problems)
      set(missing "")
    endif()
  endif()
  _cuda_arch_auto_nested_fields(nested toolkit plan)
  _cuda_arch_auto_return(${candidate} problems missing is_pinned_out plan.unserved plan.rank ${nested})
endfunction()

# How CMake is to reach <toolkit>: the `compiler` and the `root`, which may be those of a shadow,
# and a `problem` if parts of another toolkit would then be used.
function(_cuda_arch_auto_route route toolkit pins)
  set(compiler "${${toolkit}.nvcc}")
  set(root "${${toolkit}.root}")
  set(is_wrapped FALSE)
  if(${toolkit}.wrapper AND (${pins}.is_enabled OR ${pins}.names MATCHES "COMPILER|CUDACXX"))
    if(NOT ${toolkit}.kind STREQUAL "scattered")
      set(compiler "${${toolkit}.wrapper}") # It may add flags that the site needs.
      set(is_wrapped TRUE)
    endif()
  endif()

  _cuda_arch_auto_needs_shadow(has_shadow ${toolkit} "${${pins}.clang}" ${is_wrapped})
  get_filename_component(trees_bin "${${pins}.tree}" DIRECTORY)
  if(${pins}.is_enabled AND NOT ${pins}.clang)
    set(has_shadow FALSE)
    if(EXISTS "${trees_bin}/../shadow.stamp")
      set(has_shadow TRUE)
    endif()
  endif()
  if(has_shadow)
    _cuda_arch_auto_shadow(root ${toolkit} "${compiler}")
    set(compiler "${root}/bin/nvcc")
  elseif(${pins}.is_enabled)
    set(compiler "${${pins}.tree}")
  endif()

  set(problem "")
  _cuda_arch_auto_first_file(own_ptxas "${${toolkit}.bin_dirs}" ptxas.exe ptxas)
  get_filename_component(own_ptxas "${own_ptxas}" REALPATH)
  get_filename_component(ptxas "${${toolkit}.path_ptxas}" REALPATH)
  if(NOT has_shadow AND NOT ${pins}.clang AND NOT ptxas STREQUAL own_ptxas)
    _cuda_arch_auto_ptxas_version(version "${ptxas}")
    if(version AND NOT version VERSION_EQUAL ${toolkit}.version)
      set(problem "It mixes releases: its nvcc would run ${ptxas}, from CUDA ${version}.")
      string(APPEND problem " Take that off PATH, or include CudaArchAuto before CUDA is enabled.")
    endif()
  endif()
  if(${pins}.clang)
    set(compiler "${${pins}.clang}")
  endif()
  _cuda_arch_auto_return(${route} compiler root problem)
endfunction()

# Finds a host compiler for the assessed <candidate>, and launches its kernel. The record has:
#   compiler, root, host, host_why, runtime, trial_key, probe.*
#   is_mixed      whether the host compiler is another than the project's C++ compiler
#   problems      why the toolkit does not work
#   host_output   what the host compilers printed, if none works
function(
  _cuda_arch_auto_prove
  proof
  candidate
  settings
  machine
  goal
)
  set(pins ${settings}.pins)
  _cuda_arch_auto_route(setup ${candidate}.toolkit ${pins})
  set(setup.is_clang "${${pins}.clang}")
  set(setup.options "${${pins}.options}")
  set(setup.architectures "${${candidate}.plan.architectures}")
  set(setup.gpus "")
  if(${machine}.probe)
    _cuda_arch_auto_gpus_to_launch_on(
      setup.gpus
      ${goal}
      "${setup.architectures}"
      ${${candidate}.toolkit.version}
    )
  endif()

  _cuda_arch_auto_clear(host host_why host_output is_mixed runtime trial_key trial.launches)
  set(problems "${setup.problem}")
  if(problems STREQUAL "")
    _cuda_arch_auto_try_hosts(trial setup ${candidate}.toolkit ${settings} ${machine})
    foreach(
      field
      IN
      ITEMS host host_why host_output is_mixed runtime trial_key problems
    )
      set(${field} "${trial.${field}}")
    endforeach()
  endif()
  _cuda_arch_auto_judge_launches(probe "${trial.launches}" ${goal})
  _cuda_arch_auto_add_line(problems "${probe.problems}")
  set(compiler "${setup.compiler}")
  set(root "${setup.root}")
  _cuda_arch_auto_nested_fields(nested probe)
  _cuda_arch_auto_return(${proof} compiler root host host_why host_output is_mixed runtime trial_key problems ${nested})
endfunction()

# Runs the trial with each host compiler that is allowed, until one works.
function(
  _cuda_arch_auto_try_hosts
  record
  setup
  toolkit
  settings
  machine
)
  set(pins ${settings}.pins)
  _cuda_arch_auto_first_host(host host_why is_fixed ${settings})
  get_filename_component(cxx_file "${${pins}.cxx}" REALPATH)
  _cuda_arch_auto_clear(others tried problems host_output)
  while(TRUE)
    get_filename_component(host_file "${host}" REALPATH)
    if(NOT host_file IN_LIST tried)
      list(APPEND tried "${host_file}")
      set(${setup}.host "${host}")
      set(${setup}.cxx "")
      if(host AND NOT host_file STREQUAL cxx_file AND NOT ${settings}.is_cross)
        set(${setup}.cxx "${${pins}.cxx}")
      endif()
      _cuda_arch_auto_trial(trial ${setup} ${toolkit} ${machine} ${${settings}.timeout})
      if(trial.error STREQUAL "")
        _cuda_arch_auto_clear(problems host_output)
        break()
      endif()
      _cuda_arch_auto_first_error(cause "${trial.error}")
      string(JOIN " " name ${host} ${${pins}.clang})
      if(name STREQUAL "")
        set(name "its default host compiler")
      endif()
      _cuda_arch_auto_add_line(problems "It fails with ${name}: ${cause}")
      string(APPEND host_output "${trial.error}")
    endif()
    if(NOT is_fixed)
      set(is_fixed TRUE)
      set(host_why "since nvcc fails with ${host}")
      _cuda_arch_auto_installed_compilers(others "${${toolkit}.root}/bin")
    endif()
    if(NOT others)
      break()
    endif()
    list(POP_FRONT others host)
  endwhile()
  set(is_mixed "${${setup}.cxx}")
  foreach(field IN ITEMS runtime launches trial_key)
    set(${field} "${trial.${field}}")
  endforeach()
  _cuda_arch_auto_return(${record} host host_why host_output is_mixed runtime trial_key launches problems)
endfunction()

# The host compiler to try first, why, and whether no other may be tried. It is empty where nvcc or
# clang picks its own.
function(_cuda_arch_auto_first_host out why_out fixed_out settings)
  set(pins ${settings}.pins)
  set(host "${${pins}.host}")
  set(is_fixed TRUE)
  if(${pins}.clang)
    set(host "")
    set(why "clang compiles both sides")
  elseif(${pins}.host_name STREQUAL "tree")
    set(why "enabled before the include")
  elseif(host)
    set(why "from ${${pins}.host_name}")
  elseif(${pins}.is_enabled)
    set(why "nvcc's default")
  else()
    set(host "${${pins}.cxx}")
    set(why "the project's C++ compiler")
    set(is_fixed "${${settings}.is_cross}")
  endif()
  set(${out} "${host}" PARENT_SCOPE)
  set(${why_out} "${why}" PARENT_SCOPE)
  set(${fixed_out} "${is_fixed}" PARENT_SCOPE)
endfunction()
