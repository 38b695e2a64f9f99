# Windows, where nvcc works with cl.exe alone. Platform.cmake describes the record.
_cuda_arch_auto_use(support)

function(_cuda_arch_auto_windows platform)
  set(name windows)
  set(exe .exe)
  set(path_separator ";")
  _cuda_arch_auto_clear(shell default_toolkit)
  set(has_links FALSE) # They take privileges.
  set(has_run_paths FALSE)
  file(TO_CMAKE_PATH "$ENV{USERPROFILE}" home)
  file(TO_CMAKE_PATH "$ENV{LOCALAPPDATA}" cache_home)
  file(TO_CMAKE_PATH "$ENV{ProgramFiles}" system)
  set(toolkit_patterns "NVIDIA GPU Computing Toolkit/CUDA/v*")
  set(places "${system}/NVIDIA GPU Computing Toolkit")
  # nvcc gives cl.exe its environment, but CMake links only in a developer prompt.
  set(host_patterns "")
  if(CMAKE_SCRIPT_MODE_FILE OR DEFINED ENV{LIB})
    set(tools "Microsoft Visual Studio/*/*/VC/Tools/MSVC/*/bin/Hostx64/x64")
    set(host_patterns "${tools}" "../Program Files (x86)/${tools}")
  endif()
  set(host_names "cl\\.exe")
  set(default_host cl)
  set(program_flags -static)
  _cuda_arch_auto_return(
    ${platform} name exe path_separator shell has_links has_run_paths home cache_home
    default_toolkit system toolkit_patterns places host_patterns host_names default_host program_flags
  )
endfunction()
