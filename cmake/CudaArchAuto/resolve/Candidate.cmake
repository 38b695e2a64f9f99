# Weighing one toolkit: first on paper, then by compiling and launching with it.
#
# A `fault` says what rules a toolkit out, and `problems` says it in words.
#   On paper      pin, host, cross, broken, archs, needs, components
#   In practice   broken, nvvm, host, launcher, probe
_cuda_arch_auto_use(
  decide/ProbeResult decide/ToolkitFit decide/VersionRange gather/toolkit/HostCompilers
  gather/toolkit/Layout gather/toolkit/NvccQuery gather/toolkit/Shadow resolve/Hosts resolve/Needs
  support/Files support/Messages support/Record support/Text
)

# What can be said of the toolkit <given> without compiling. The record has `toolkit.*`, `plan.*`,
# the `fault`, the `problems`, and the components that are `missing`.
function(_cuda_arch_auto_assess candidate given job)
  set(settings ${job}.settings)
  _cuda_arch_auto_copy(toolkit ${given})
  _cuda_arch_auto_explain("considering CUDA ${toolkit.version}, ${toolkit.nvcc} (${toolkit.why})")
  _cuda_arch_auto_clear(plan.fields plan.unserved plan.warnings missing output fault)
  set(problems "${toolkit.problem}")
  _cuda_arch_auto_in_range(is_allowed "${toolkit.version}" ${settings}.pins.range)
  _cuda_arch_auto_lacks_arm_files(lacks_files toolkit)
  if(toolkit.version AND NOT is_allowed)
    set(fault pin)
    set(problems "CUDA_ARCH_AUTO_TOOLKIT asks for ${${settings}.pins.versions}.")
  elseif(toolkit.lacks_host AND NOT ${settings}.is_cross)
    set(fault host)
  elseif(toolkit.version AND lacks_files AND ${settings}.is_cross AND ${settings}.on_arm)
    set(fault cross)
    set(problems "It has no files for aarch64 (targets/sbsa-linux or targets/aarch64-linux).")
  elseif(NOT problems STREQUAL "")
    set(fault broken)
  else()
    if(${settings}.pins.clang)
      _cuda_arch_auto_clang_archs(toolkit.archs "${${settings}.pins.clang}" "${toolkit.archs}")
    endif()
    _cuda_arch_auto_plan(plan toolkit ${job}.request)
    _cuda_arch_auto_needs(needs toolkit ${settings})
    set(missing "${needs.missing}")
    set(fault "${needs.fault}")
    set(problems "${plan.problems}")
    _cuda_arch_auto_add_line(problems "${needs.problems}")
    if(plan.problems)
      set(fault archs)
    elseif(needs.doubt)
      set(plan.rank 3)
      _cuda_arch_auto_add_line(plan.warnings "${needs.doubt}")
    endif()
  endif()
  _cuda_arch_auto_nested_fields(nested toolkit plan)
  _cuda_arch_auto_return(
    ${candidate} fault problems missing output plan.unserved plan.warnings ${nested}
  )
endfunction()

# How CMake is to reach <toolkit>: the `compiler` and the `root`, which are those of the `shadow` if
# there is one, and a `problem` if parts of another toolkit would then be used.
function(_cuda_arch_auto_route route toolkit pins)
  set(compiler "${${toolkit}.nvcc}")
  if(${toolkit}.wrapper)
    set(compiler "${${toolkit}.wrapper}") # It may add flags that the site needs.
  endif()
  set(shadow "${${pins}.shadow}")
  _cuda_arch_auto_needs_shadow(needs_shadow ${toolkit} "${${pins}.clang}")
  if(NOT shadow STREQUAL "")
    file(READ_SYMLINK "${shadow}/bin/nvcc" compiler)
    _cuda_arch_auto_fill_shadow("${shadow}" ${toolkit} "${compiler}")
  elseif(${pins}.is_enabled AND NOT ${pins}.clang)
    set(compiler "${${pins}.tree}")
  elseif(needs_shadow)
    _cuda_arch_auto_shadow(shadow ${toolkit} "${compiler}")
  endif()

  set(root "${${toolkit}.root}")
  set(problem "")
  _cuda_arch_auto_first_file(own_ptxas "${${toolkit}.bin_dirs}" ptxas.exe ptxas)
  get_filename_component(own_ptxas "${own_ptxas}" REALPATH)
  get_filename_component(ptxas "${${toolkit}.path_ptxas}" REALPATH)
  if(NOT shadow STREQUAL "")
    set(root "${shadow}")
    set(compiler "${shadow}/bin/nvcc")
  elseif(NOT ${pins}.clang AND NOT ptxas STREQUAL own_ptxas)
    _cuda_arch_auto_ptxas_version(version "${ptxas}")
    if(version AND NOT version VERSION_EQUAL ${toolkit}.version)
      set(problem "It mixes releases: its nvcc would run ${ptxas}, from CUDA ${version}.")
      string(APPEND problem " Take that off PATH, or include CudaArchAuto before CUDA is enabled.")
    endif()
  endif()
  if(${pins}.clang)
    set(compiler "${${pins}.clang}")
  endif()
  _cuda_arch_auto_return(${route} compiler root shadow problem)
endfunction()

# Finds a host compiler for the assessed <candidate>, and launches its kernel. The record has the
# `compiler`, `root` and `shadow` of its route, `probe.*`, and the fields of
# _cuda_arch_auto_try_hosts.
function(_cuda_arch_auto_prove record candidate job)
  set(toolkit ${candidate}.toolkit)
  _cuda_arch_auto_route(setup ${toolkit} ${job}.settings.pins)
  _cuda_arch_auto_unpack(setup)
  set(setup.architectures "${${candidate}.plan.architectures}")
  set(setup.timeout ${${job}.settings.timeout})
  set(setup.gpus "")
  if(${job}.machine.probe)
    _cuda_arch_auto_gpus_to_launch_on(
      setup.gpus ${job}.request "${setup.architectures}" ${${toolkit}.version}
    )
  endif()

  _cuda_arch_auto_clear(hosts.fields launches output other_cxx_compiler)
  set(problems "${setup.problem}")
  set(fault broken)
  if(problems STREQUAL "")
    _cuda_arch_auto_try_hosts(hosts setup ${toolkit} ${job})
    _cuda_arch_auto_unpack(hosts)
  endif()
  _cuda_arch_auto_judge_launches(probe "${launches}" ${job}.request)
  _cuda_arch_auto_is_mingw(is_mingw "${other_cxx_compiler}")
  if(fault MATCHES "^(host|nvvm)$" AND CMAKE_GENERATOR MATCHES "^Visual Studio")
    # MSBuild runs nvcc in an environment of its own, and CMake tests it there.
    set(probe.warnings "nvcc does not run outside MSBuild, so the host compiler was not checked")
    string(APPEND probe.warnings " and no kernel was launched. ${problems}")
    _cuda_arch_auto_clear(fault problems)
  elseif(NOT fault AND is_mingw)
    set(warning "${other_cxx_compiler} is MinGW's, and cannot link with the CUDA code of cl.exe.")
    _cuda_arch_auto_add_line(probe.warnings "${warning} Configure with -DCMAKE_CXX_COMPILER=cl")
  endif()
  if(NOT fault AND NOT probe.problems STREQUAL "")
    set(fault probe)
    set(problems "${probe.problems}")
  endif()
  _cuda_arch_auto_nested_fields(nested probe)
  _cuda_arch_auto_return(
    ${record} compiler root shadow fault problems output ${hosts.fields} ${nested}
  )
endfunction()
