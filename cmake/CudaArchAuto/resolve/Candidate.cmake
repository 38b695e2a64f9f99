# Weighing one toolkit: first on paper, then by compiling and launching with it.
_cuda_arch_auto_use(
  decide/ProbeResult decide/ToolkitFit decide/VersionRange gather/toolkit/Layout
  gather/toolkit/NvccQuery gather/toolkit/Shadow gather/toolkit/Toolkit resolve/Hosts support/Files
  support/Record support/Text
)

# What can be said of the toolkit at <path> without compiling. The record has `toolkit.*`, `plan.*`,
# the `problems` that rule it out, the components `missing` if that is all, and whether it
# `is_pinned_out` by the version pin.
function(_cuda_arch_auto_assess candidate path settings request)
  _cuda_arch_auto_toolkit(toolkit "${path}" "${${settings}.pins.cxx}")
  _cuda_arch_auto_clear(plan.fields plan.unserved plan.rank is_pinned_out missing)
  set(problems "${toolkit.problem}")
  _cuda_arch_auto_in_range(is_allowed "${toolkit.version}" ${settings}.pins.range)
  if(toolkit.version AND NOT is_allowed)
    set(is_pinned_out TRUE)
    set(problems "CUDA_ARCH_AUTO_TOOLKIT asks for ${${settings}.pins.versions}.")
  elseif(problems STREQUAL "")
    if(${settings}.pins.clang)
      _cuda_arch_auto_clang_targets(
        toolkit.archs "${${settings}.pins.clang}" "${toolkit.archs}"
      )
    endif()
    _cuda_arch_auto_plan(plan toolkit ${request})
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
  _cuda_arch_auto_return(
    ${candidate} problems missing is_pinned_out plan.unserved plan.rank ${nested}
  )
endfunction()

# How CMake is to reach <toolkit>: the `compiler` and the `root`, which may be those of a shadow,
# and a `problem` if parts of another toolkit would then be used.
function(_cuda_arch_auto_route route toolkit pins)
  set(compiler "${${toolkit}.nvcc}")
  set(root "${${toolkit}.root}")
  set(is_wrapped FALSE)
  if(${toolkit}.wrapper AND NOT ${toolkit}.kind STREQUAL "scattered")
    set(compiler "${${toolkit}.wrapper}") # It may add flags that the site needs.
    set(is_wrapped TRUE)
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

# Finds a host compiler for the assessed <candidate>, and launches its kernel. The record has the
# `compiler` and `root` of its route, `probe.*`, and the fields of _cuda_arch_auto_try_hosts.
function(
  _cuda_arch_auto_prove
  proof
  candidate
  settings
  machine
  request
)
  set(toolkit ${candidate}.toolkit)
  _cuda_arch_auto_route(setup ${toolkit} ${settings}.pins)
  set(setup.architectures "${${candidate}.plan.architectures}")
  set(setup.timeout ${${settings}.timeout})
  set(setup.gpus "")
  if(${machine}.probe)
    _cuda_arch_auto_gpus_to_launch_on(
      setup.gpus ${request} "${setup.architectures}" ${${toolkit}.version}
    )
  endif()

  _cuda_arch_auto_clear(hosts.fields launches host_output)
  set(problems "${setup.problem}")
  if(problems STREQUAL "")
    _cuda_arch_auto_try_hosts(hosts setup ${toolkit} ${settings} ${machine})
    foreach(field IN LISTS hosts.fields)
      set(${field} "${hosts.${field}}")
    endforeach()
  endif()
  _cuda_arch_auto_judge_launches(probe "${launches}" ${request})
  _cuda_arch_auto_add_line(problems "${probe.problems}")
  set(compiler "${setup.compiler}")
  set(root "${setup.root}")
  _cuda_arch_auto_nested_fields(nested probe)
  _cuda_arch_auto_return(${proof} compiler root problems host_output ${hosts.fields} ${nested})
endfunction()
