# Getting control inside project() and enable_language(). For CUDA, CMake runs the module Information, and in a new tree
# Determine before it and Test after it. If their stand-ins never run, the end of the configure notices and stops.
_cuda_arch_auto_use(apply/Apply apply/Current gather/settings/OwnValues intercept/StandIns)

# Puts language/ on the module path just before CMake looks each module up. A project may read the watched variables
# too, but only CMake writes CMAKE_PLATFORM_INFO_DIR. It does so on starting.
function(_cuda_arch_auto_on_enabling variable access)
  set(event "${variable} ${access}")
  _cuda_arch_auto_noted(is_enabling is_enabling)
  if(event MATCHES "INFO_DIR .*MODIFIED")
    _cuda_arch_auto_note(is_enabling TRUE)
  elseif(event MATCHES "INITIALIZE_LOADED .*READ" AND is_enabling)
    _cuda_arch_auto_set_stand_ins(language ON)
  elseif(event MATCHES "SPECIFIC_INFORMATION_LOADED .*READ")
    _cuda_arch_auto_replace_notes(is_enabling "")
    _cuda_arch_auto_set_stand_ins(language OFF)
  elseif(event MATCHES "CUDA_INFORMATION_LOADED UNKNOWN_READ")
    _cuda_arch_auto_set_stand_ins(language ON)
  endif()
endfunction()

# Chooses the compilers. Some releases of CMake reject `a` and `f` archs while they identify one, and
# each arch costs time there, so until that is over the list is one plain number.
function(_cuda_arch_auto_before_identification)
  file(TOUCH "${CMAKE_PLATFORM_INFO_DIR}/CudaArchAuto.untested") # For GuardTree.cmake.
  _cuda_arch_auto_users_value(held CMAKE_CUDA_ARCHITECTURES)
  set(plain OFF)
  if(NOT CMAKE_GENERATOR MATCHES "^Visual Studio") # That generator picks the toolkit by itself.
    _cuda_arch_auto_apply(results identify)
    _cuda_arch_auto_publish(results)
    string(REGEX MATCH "^[0-9]+|OFF" plain "${results.CUDA_ARCH_AUTO_ARCHITECTURES}")
  endif()
  set(CMAKE_CUDA_ARCHITECTURES "${plain}" PARENT_SCOPE)
  _cuda_arch_auto_note_published(CMAKE_CUDA_ARCHITECTURES "${plain}" "${held.normal}")
  # These have been taken into account. CMake would cache the first as if the user had typed it, and
  # take a launcher in the second for the compiler.
  foreach(name IN ITEMS CUDAARCHS CUDAHOSTCXX)
    if(NOT "$ENV{${name}}" STREQUAL "" AND NOT CMAKE_GENERATOR MATCHES "^Visual Studio")
      _cuda_arch_auto_note(hidden.${name} "$ENV{${name}}")
      unset(ENV{${name}})
    endif()
  endforeach()
endfunction()

function(_cuda_arch_auto_after_identification)
  _cuda_arch_auto_note(is_untested TRUE)
  foreach(name IN ITEMS CUDAARCHS CUDAHOSTCXX)
    _cuda_arch_auto_noted(value hidden.${name})
    if(NOT value STREQUAL "")
      set(ENV{${name}} "${value}")
    endif()
  endforeach()
  _cuda_arch_auto_set_stand_ins(language ON)
endfunction()

# A new build tree goes on to the compiler's test. One that is configured again has none.
function(_cuda_arch_auto_after_information)
  _cuda_arch_auto_noted(is_untested is_untested)
  if(is_untested)
    _cuda_arch_auto_set_stand_ins(language ON)
  else()
    _cuda_arch_auto_apply(results enabled)
    _cuda_arch_auto_publish(results)
  endif()
endfunction()

function(_cuda_arch_auto_after_test)
  file(REMOVE "${CMAKE_PLATFORM_INFO_DIR}/CudaArchAuto.untested")
  _cuda_arch_auto_replace_notes(is_untested "")
  if(CMAKE_GENERATOR MATCHES "^Visual Studio")
    _cuda_arch_auto_apply(results enabled)
  else()
    _cuda_arch_auto_apply(results identified)
  endif()
  _cuda_arch_auto_publish(results)
endfunction()
