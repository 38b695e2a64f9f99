# Building the small C++ programs that the modules run.
_cuda_arch_auto_use(
  gather/Cache gather/toolkit/HostCompilers gather/toolkit/Trial platform/Platform support/Files
  support/Messages support/Process support/Record support/Text
)

# Builds <source>, a path in the modules, with the first <builder>... that can. A builder is a
# compiler, `installed` for each one on this machine, or `project` for a small CMake project with
# this build's generator and toolchain. That is slow, but it works for a cross-compiler, and for
# Visual Studio outside a developer prompt. The record has the `program`, or the first `error`.
function(_cuda_arch_auto_helper record source)
  set(builders "${ARGN}")
  string(SHA1 key "${source} ${builders}")
  _cuda_arch_auto_clear(helper.program helper.error)
  _cuda_arch_auto_recall(helper helper.${key})
  while(helper.program STREQUAL "" AND NOT builders STREQUAL "")
    list(POP_FRONT builders builder)
    if(builder STREQUAL "installed")
      _cuda_arch_auto_installed_compilers(installed "")
      list(PREPEND builders ${installed})
    else()
      _cuda_arch_auto_build_helper(built "${source}" "${builder}")
      set(helper.program "${built.program}")
      if(helper.error STREQUAL "")
        string(REGEX REPLACE "^project$" CMake helper.error "${builder}")
        string(APPEND helper.error ": ${built.error}")
      endif()
    endif()
  endwhile()
  set(helper.fields program error)
  _cuda_arch_auto_remember(helper.${key} helper)
  _cuda_arch_auto_pass_on(${record} helper)
endfunction()

# The `program` that one <builder> makes, or made before; or else the `error`.
function(_cuda_arch_auto_build_helper record source builder)
  get_filename_component(modules "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.." ABSOLUTE)
  get_filename_component(name "${source}" NAME_WE)
  _cuda_arch_auto_platform(platform)
  set(
    command
    "${builder}"
    "${modules}/${source}"
    ${platform.program_flags}
    -o
    helper.new
  )
  set(toolchain "")
  if(builder STREQUAL "project")
    string(APPEND name -project)
    _cuda_arch_auto_toolchain_options(toolchain)
    set(command "${CMAKE_COMMAND}" "-DSOURCE=${modules}/${source}" ${toolchain} "${modules}/probe")
    set(builder "${CMAKE_TOOLCHAIN_FILE};${CMAKE_CXX_COMPILER}")
  elseif(builder MATCHES "/(clang-)?[Cc][Ll](\\.[EeXx]+)?$")
    set(
      command
      "${builder}"
      "${modules}/${source}"
      /nologo
      /EHsc
      /link
      /OUT:helper.new
    )
  endif()
  _cuda_arch_auto_stamp(facts ${builder} "${modules}/${source}" "${modules}/probe/platform.h")
  string(REGEX REPLACE "[^\n]*\\.(cpp|h) [0-9]+ " "" facts "${facts}") # Sources count by content.
  _cuda_arch_auto_cache_key(key "${facts} ${toolchain}")
  _cuda_arch_auto_cache_find(cached ${key})

  _cuda_arch_auto_clear(program error)
  _cuda_arch_auto_work_directory(work)
  if(cached STREQUAL "")
    _cuda_arch_auto_scratch_directory(directory)
    _cuda_arch_auto_run(error "${directory}" ${command})
    if(error STREQUAL "" AND EXISTS "${directory}/CMakeCache.txt")
      _cuda_arch_auto_run(error "${directory}" "${CMAKE_COMMAND}" --build . --config Release)
    endif()
    if(error STREQUAL "" AND EXISTS "${directory}/helper.new")
      _cuda_arch_auto_cache_add(${key} "${directory}/helper.new")
      _cuda_arch_auto_cache_find(cached ${key})
    endif()
    file(REMOVE_RECURSE "${directory}")
    _cuda_arch_auto_first_error(error "${error}")
  else()
    _cuda_arch_auto_explain("the cache has the program ${name}")
  endif()
  if(NOT cached STREQUAL "")
    set(program "${work}/${name}${platform.exe}")
    file(CREATE_LINK "${cached}" "${program}" COPY_ON_ERROR)
    set(others GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    file(CHMOD "${program}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE ${others})
  endif()
  _cuda_arch_auto_return(${record} program error)
endfunction()

# The options that give another CMake project this build's generator and C++ toolchain.
function(_cuda_arch_auto_toolchain_options out)
  set(
    names
    GENERATOR
    GENERATOR_PLATFORM
    GENERATOR_TOOLSET
    GENERATOR_INSTANCE
    MAKE_PROGRAM
  )
  list(APPEND names TOOLCHAIN_FILE CXX_COMPILER CXX_COMPILER_TARGET)
  if(CMAKE_CROSSCOMPILING)
    list(
      APPEND names
      SYSTEM_NAME
      SYSTEM_PROCESSOR
      SYSROOT
      CXX_FLAGS
      EXE_LINKER_FLAGS
    )
  endif()
  set(options "")
  foreach(name IN LISTS names CMAKE_TRY_COMPILE_PLATFORM_VARIABLES)
    if(name IN_LIST names)
      string(PREPEND name CMAKE_)
    endif()
    if(NOT "${${name}}" MATCHES "^$|;")
      list(APPEND options "-D${name}=${${name}}")
    endif()
  endforeach()
  set(${out} "${options}" PARENT_SCOPE)
endfunction()
