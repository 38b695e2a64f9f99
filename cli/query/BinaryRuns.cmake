# Whether the code in a finished binary runs on a GPU.
#
# An image is <kind>:<arch>:<version>:<compression>, such as ptx:90a:8.4:lz4. A module is the
# list of images of one source file. Each module gets an outcome, which is a key of the table below
# and, where the reason names a CUDA release, a colon and that release.
_cuda_arch_auto_use(decide/ArchLists decide/RunsOn)

include_guard(GLOBAL)

# gersemi: off
_cuda_arch_auto_table(
  outcomes
  COLUMNS outcome verdict remedy reason
  ROWS
    "sass        | native    | -       | the SASS runs on @gpu@"
    "unknown     | uncertain | rebuild | no SASS runs on @gpu@, but there is code of a kind that is not known here"
    "ptx         | jit       | rebuild | no SASS runs on @gpu@, so the driver (CUDA @release@ or newer) compiles the PTX first"
    "tegra       | uncertain | rebuild | the SASS is for desktop GPUs, which NVIDIA does not guarantee to run on the Tegra @gpu@"
    "renamed     | uncertain | rebuild | the SASS is for this chip's other name (10.1 became 11.0), which the driver may not accept"
    "unlinked    | uncertain | rebuild | LTO IR runs on @gpu@ only if it is linked for that"
    "old-driver  | fails     | -       | built with CUDA @release@ or newer, for which the driver is too old"
    "compressed  | fails     | -       | compressed in a way that takes a driver for CUDA @release@"
    "new-ptx     | fails     | rebuild | no SASS runs on @gpu@, and the PTX takes a driver for CUDA @release@"
    "variant     | fails     | rebuild | code with an a or f suffix runs on that GPU or family alone, and nothing else runs on @gpu@"
    "later-gpus  | fails     | rebuild | no SASS runs on @gpu@, and the PTX is for later GPUs"
    "no-ptx      | fails     | rebuild | no SASS runs on @gpu@, and there is no PTX"
    "special     | special   | -       | a special path for other GPUs, which must not be launched on @gpu@"
    "supported   | native    | -       | NVIDIA's library supports @gpu@, and picks its own code for it"
    "unsupported | fails     | -       | this release of NVIDIA's library does not support @gpu@"
    "missing     | fails     | -       | the loader cannot find it. Install it, or add its folder to the library path"
    "stub        | fails     | -       | the loader finds a stub, which only serves for linking. Take that folder off the library path and the rpath"
    "unread      | uncertain | -       | not found here, so its GPU code was not read. Add its folder to the library path, or --allow it"
    "not-own     | special   | -       | not found here, and not read. The program that loads this file may supply it"
)
# gersemi: on

# The first release that writes PTX of <version>. Past the table, PTX keeps step with the releases.
function(_cuda_arch_auto_release_of_ptx out version)
  _cuda_arch_auto_keys(releases releases)
  string(REGEX MATCH "^([0-9]+)(.*)" version "${version}")
  math(EXPR major "${CMAKE_MATCH_1} + 4")
  set(${out} "${major}${CMAKE_MATCH_2}" PARENT_SCOPE)
  foreach(release IN LISTS releases)
    _cuda_arch_auto_row(row releases ${release})
    if(row.ptx VERSION_GREATER_EQUAL version)
      set(${out} ${release} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# The oldest release that can have written <image>.
function(_cuda_arch_auto_release_of_image out image)
  set(release "")
  if(image MATCHES "^ptx:[^:]+:([^:]+)")
    _cuda_arch_auto_release_of_ptx(release ${CMAKE_MATCH_1})
  elseif(image MATCHES "^sass:..a?:1\\.8:")
    # Below 10.0, cubins have had this ABI only since CUDA 13.
    set(release 13.0)
  elseif(image MATCHES "^sass:([^:]+)")
    _cuda_arch_auto_releases_of(span ${CMAKE_MATCH_1})
    set(release "${span.first}")
  endif()
  set(${out} "${release}" PARENT_SCOPE)
endfunction()

# The outcome for a module of <image> alone, under a new enough driver; empty if its kind of code
# has nothing to say about <gpu>.
function(_cuda_arch_auto_image_outcome out image gpu)
  string(REGEX MATCH "^([a-z]+):(([0-9]+)[af]?)" image "${image}")
  set(kind ${CMAKE_MATCH_1})
  set(arch ${CMAKE_MATCH_2})
  set(number ${CMAKE_MATCH_3})
  set(outcome "")
  if(kind STREQUAL "other")
    set(${out} unknown PARENT_SCOPE)
    return()
  elseif(kind STREQUAL "sass")
    _cuda_arch_auto_sass_runs(runs ${arch} ${gpu})
  else()
    _cuda_arch_auto_ptx_runs(runs ${arch} ${gpu})
  endif()

  if(runs AND kind STREQUAL "lto")
    set(outcome unlinked)
  elseif(runs AND kind STREQUAL "sass" AND "${number} ${gpu}" MATCHES "^(101 110|110 101)$")
    set(outcome renamed)
  elseif(runs)
    set(outcome ${kind})
  elseif(kind STREQUAL "sass" AND arch MATCHES "^8[06]$" AND gpu MATCHES "^8[78]$")
    # The programming guide rules it out, yet from CUDA 13.2 on nvlink accepts it.
    set(outcome tegra)
  elseif(number LESS gpu AND NOT arch STREQUAL number)
    set(outcome variant)
  elseif(kind STREQUAL "ptx")
    set(outcome later-gpus)
  endif()
  set(${out} "${outcome}" PARENT_SCOPE)
endfunction()

# The <outcome> of an <image> that suits the GPU, or the way in which <driver> refuses it.
function(_cuda_arch_auto_outcome_under_driver out outcome image built_with driver)
  _cuda_arch_auto_driver_loads(loadable ${driver} ${built_with})
  if(outcome MATCHES "^ptx:(.*)")
    set(ptx_release ${CMAKE_MATCH_1})
    _cuda_arch_auto_driver_loads(compilable ${driver} ${ptx_release})
  endif()
  if(NOT loadable)
    set(outcome old-driver:${built_with})
  elseif(outcome MATCHES "^ptx:" AND NOT "ptx" IN_LIST compilable)
    set(outcome new-ptx:${ptx_release})
  elseif(image MATCHES ":concat$" AND driver VERSION_LESS 13.5)
    # A driver for CUDA 13.0 finds no image in what nvcc 13.5 has concatenated.
    set(outcome compressed:13.5)
  elseif(image MATCHES ":zstd$" AND driver VERSION_LESS 12.4)
    set(outcome compressed:12.4)
  endif()
  set(${out} "${outcome}" PARENT_SCOPE)
endfunction()

# The oldest release that can have built a binary with <images>, and with a cubin that <signed> it.
# Its runtime is linked in for every module, so the newest part decides which driver they all need.
function(_cuda_arch_auto_built_with out images signed)
  list(REMOVE_DUPLICATES images)
  set(built_with ${signed})
  foreach(image IN LISTS images)
    _cuda_arch_auto_memoized(release _cuda_arch_auto_release_of_image ${image})
    if(release VERSION_GREATER built_with)
      set(built_with ${release})
    endif()
  endforeach()
  set(${out} ${built_with} PARENT_SCOPE)
endfunction()

# The outcome for a module of <images>: the best that one of them has. An empty <driver> is taken
# to be new enough.
function(_cuda_arch_auto_module_outcome out images built_with gpu driver)
  set(outcomes no-ptx)
  foreach(image IN LISTS images)
    _cuda_arch_auto_memoized(outcome _cuda_arch_auto_image_outcome ${image} ${gpu})
    if(outcome STREQUAL "ptx")
      _cuda_arch_auto_memoized(release _cuda_arch_auto_release_of_image ${image})
      set(outcome ptx:${release})
    endif()
    if(driver AND outcome MATCHES "^(sass|ptx|tegra|renamed|unlinked)")
      _cuda_arch_auto_outcome_under_driver(outcome ${outcome} ${image} ${built_with} ${driver})
    endif()
    list(APPEND outcomes ${outcome})
  endforeach()

  _cuda_arch_auto_best_outcome(best "${outcomes}")
  set(${out} ${best} PARENT_SCOPE)
endfunction()

# The one of <outcomes> that comes first in the table, or `-`.
function(_cuda_arch_auto_best_outcome out outcomes)
  set(${out} - PARENT_SCOPE)
  _cuda_arch_auto_memoized(best_first _cuda_arch_auto_keys outcomes)
  foreach(key IN LISTS best_first)
    if(";${outcomes};" MATCHES ";(${key}(:[^;]*)?);")
      set(${out} ${CMAKE_MATCH_1} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Calls the pure <function> once for each list of arguments: a library repeats a few images in
# many combinations.
function(_cuda_arch_auto_memoized out function)
  set(key "_cuda_arch_auto.memo.${function}.${ARGN}")
  get_property(result GLOBAL PROPERTY "${key}")
  if(NOT DEFINED result)
    cmake_language(CALL ${function} result ${ARGN})
    set_property(GLOBAL PROPERTY "${key}" "${result}")
  endif()
  set(${out} "${result}" PARENT_SCOPE)
endfunction()

# The outcomes that count for one binary, whose <modules> are each <linkage>:<content>:<outcome>.
# The result has an item for each module, which is `-` if that module does not count.
#
# A module without kernels is never launched. With -rdc, the source files are what must have code,
# as nvlink leaves out one that has none; the linked module only says how that code is loaded.
function(_cuda_arch_auto_binary_outcomes out modules)
  set(links "${modules}")
  list(FILTER links INCLUDE REGEX "^linked:")
  # nvcc adds an empty link to every program. It counts only if it is all that there is, which is
  # so when the relocatable modules are PTX alone.
  if(links MATCHES ":(functions|kernels):")
    list(FILTER links EXCLUDE REGEX ":nothing:")
  endif()
  list(TRANSFORM links REPLACE "^linked:[a-z]+:" "")

  list(TRANSFORM modules REPLACE "^[a-z]+:nothing:.*" "-")
  if(modules MATCHES ":kernels:")
    list(TRANSFORM modules REPLACE "^(whole|linked):functions:.*" "-")
  endif()
  if(links AND modules MATCHES "relocatable:")
    list(TRANSFORM modules REPLACE "^linked:.*" "-")
    _cuda_arch_auto_through_links(modules "${modules}" "${links}")
  endif()
  list(TRANSFORM modules REPLACE "^[a-z]+:(functions|kernels):" "")
  set(${out} "${modules}" PARENT_SCOPE)
endfunction()

# <modules> with the outcome of each relocatable one changed to fit those of the <links>. Where a
# link has no SASS for the GPU, the driver links again those modules that have code for it.
function(_cuda_arch_auto_through_links out modules links)
  set(relocatable "^(relocatable:[a-z]+):")
  list(REMOVE_DUPLICATES links)
  if(links MATCHES "^(sass|tegra|renamed|old-driver:[^;]*)$")
    list(TRANSFORM modules REPLACE "${relocatable}(ptx|new-ptx|unlinked).*" "\\1:${links}")
  else()
    list(TRANSFORM modules REPLACE "${relocatable}unlinked" "\\1:no-ptx")
  endif()
  set(${out} "${modules}" PARENT_SCOPE)
endfunction()

# The verdict on a binary whose modules have <outcomes>; empty if none of them counts.
function(_cuda_arch_auto_verdict_on out outcomes)
  list(TRANSFORM outcomes REPLACE ":.*" "")
  list(REMOVE_DUPLICATES outcomes)
  set(verdicts "")
  foreach(outcome IN LISTS outcomes)
    _cuda_arch_auto_row(row outcomes ${outcome})
    list(APPEND verdicts ${row.verdict})
  endforeach()
  list(REMOVE_ITEM verdicts special)
  _cuda_arch_auto_joint_verdict(verdict "${verdicts}")
  set(${out} "${verdict}" PARENT_SCOPE)
endfunction()

# The verdict on a whole whose parts have <verdicts>. One part that fails never hides behind others.
function(_cuda_arch_auto_joint_verdict out verdicts)
  list(REMOVE_DUPLICATES verdicts)
  if(NOT verdicts MATCHES ";")
    set(verdict "${verdicts}")
  elseif(verdicts MATCHES "fails|partial" AND verdicts MATCHES "native|jit|partial")
    set(verdict partial)
  elseif(verdicts MATCHES "uncertain")
    set(verdict uncertain)
  else()
    set(verdict jit)
  endif()
  set(${out} "${verdict}" PARENT_SCOPE)
endfunction()
