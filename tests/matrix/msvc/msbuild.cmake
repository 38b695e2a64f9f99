# A stand-in for MSBuild, with which CMake's Visual Studio generators run. It compiles and links the
# sources of one project, and prints its post-build step. As the real one, it is used outside a
# developer prompt, and gives the compilers their environment itself.
#
#   cmake -DVC=<directory> -DCUDA=<toolkit> -P msbuild.cmake -- <name>.vcxproj
cmake_minimum_required(VERSION 3.25)

file(STRINGS "${VC}/Auxiliary/Build/vcvars64.bat" lines ENCODING UTF-8)
foreach(line IN LISTS lines)
  if(line MATCHES "^@set \"([A-Z_]+)=(.*)\"$")
    string(REPLACE "%PATH%" "$ENV{PATH}" value "${CMAKE_MATCH_2}")
    set(ENV{${CMAKE_MATCH_1}} "${value}")
  endif()
endforeach()
find_program(cl cl REQUIRED)
file(READ "${CMAKE_ARGV6}" project)

# The text of the first element that <start> matches the start of; empty if there is none.
function(first out start)
  set(${out} "" PARENT_SCOPE)
  if(project MATCHES "${start}[^>]*>([^<]*)")
    set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  endif()
endfunction()

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

string(REGEX MATCH "<CudaCompile>.*</CudaCompile>" cuda_settings "${project}")
string(REGEX MATCHALL "--generate-code=[^ <&]+| -v |\\)-v " cuda_flags "${cuda_settings}")
list(TRANSFORM cuda_flags REPLACE "[ )]" "")
string(REGEX MATCHALL "<(Cl|Cuda)Compile Include=\"[^\"]+" sources "${project}")
set(objects "")
foreach(entry IN LISTS sources)
  string(REGEX REPLACE ".*\"" "" source "${entry}")
  file(TO_CMAKE_PATH "${source}" source)
  cmake_path(GET source FILENAME name)
  if(entry MATCHES "^<Cuda")
    run("${CUDA}/bin/nvcc.exe" --use-local-env -ccbin "${cl}" ${cuda_flags} -c "${source}" -o ${name}.obj)
    list(APPEND objects "${CUDA}/lib/x64/cudart_static.lib")
  else()
    run("${cl}" /nologo /EHsc /c "${source}" /Fo${name}.obj)
  endif()
  list(PREPEND objects ${name}.obj)
endforeach()

if(objects)
  first(directory "<OutDir")
  file(TO_CMAKE_PATH "${directory}" directory)
  file(MAKE_DIRECTORY "${directory}")
  cmake_path(GET CMAKE_ARGV6 STEM name)
  # CMake learns the CUDA runtime from this line.
  run("${CMAKE_COMMAND}" -E echo link.exe /out:${name}.exe cudart_static.lib)
  run(link ${objects} "/out:${directory}/${name}.exe")
endif()

first(step "<PostBuildEvent>[^<]*<Command")
string(REPLACE "$(VCTargetsPath)" "${VC}/Targets" step "${step}")
string(REPLACE "$(CudaToolkitBinDir)" "${CUDA}/bin" step "${step}")
string(REGEX REPLACE "^for .*echo (CMAKE_[A-Z]+_COMPILER=).*" "\\1${cl}" step "${step}")
string(REGEX REPLACE "^echo " "" step "${step}")
run("${CMAKE_COMMAND}" -E echo "Build succeeded.\n  ${step}")
