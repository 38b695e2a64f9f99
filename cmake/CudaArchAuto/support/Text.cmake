# Small operations on text.

# The names in <text>, however they are separated: "cuBLAS, cufft" gives cublas;cufft.
function(_cuda_arch_auto_names out text)
  string(TOLOWER "${text}" text)
  string(REGEX MATCHALL "[^][;, \t\r\n\"'\\]+" names "${text}")
  list(REMOVE_DUPLICATES names)
  set(${out} "${names}" PARENT_SCOPE)
endfunction()

# Adds <line> to the text in <variable>, unless it is empty.
function(_cuda_arch_auto_add_line variable line)
  if("${${variable}}" STREQUAL "")
    set(${variable} "${line}" PARENT_SCOPE)
  elseif(NOT line STREQUAL "")
    set(${variable} "${${variable}}\n${line}" PARENT_SCOPE)
  endif()
endfunction()

# The three <candidates> that look most like <text>, as "a, b, c"; empty if none is close.
# Likeness is the share of letter pairs in common (Dice's coefficient).
function(_cuda_arch_auto_nearest out text candidates)
  string(SUBSTRING " ${text}" 0 40 text)
  string(TOLOWER "${text} " text)
  string(LENGTH "${text}" text_length)
  set(ranked "")
  foreach(candidate IN LISTS candidates)
    string(TOLOWER " ${candidate} " padded)
    string(LENGTH "${padded}" length)
    math(EXPR last "${length} - 2")
    set(shared 0)
    foreach(start RANGE ${last})
      string(SUBSTRING "${padded}" ${start} 2 pair)
      string(FIND "${text}" "${pair}" at)
      if(at GREATER -1)
        math(EXPR shared "${shared} + 1")
      endif()
    endforeach()
    math(EXPR percent "200 * ${shared} / (${length} + ${text_length} - 2)")
    if(percent GREATER_EQUAL 35)
      list(APPEND ranked "${percent} ${candidate}")
    endif()
  endforeach()
  list(SORT ranked COMPARE NATURAL ORDER DESCENDING)
  list(TRANSFORM ranked REPLACE "^[0-9]+ (.*)" "\\1")
  string(REGEX MATCH "[^;]+(;[^;]+)?(;[^;]+)?" ranked "${ranked}")
  list(JOIN ranked ", " ranked)
  set(${out} "${ranked}" PARENT_SCOPE)
endfunction()

# <text> as one word of a shell command, quoted if it needs to be.
function(_cuda_arch_auto_shell_word out text)
  if(text MATCHES "[\"$`\\!]")
    string(REPLACE "'" "'\\''" text "${text}")
    set(text "'${text}'")
  elseif(NOT text MATCHES "^[-A-Za-z0-9_./:=,+@]+$")
    set(text "\"${text}\"") # cmd.exe knows no other quotes.
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# The line of a compiler's <output> that says best what went wrong.
function(_cuda_arch_auto_first_error out output)
  string(REGEX MATCH "[^\r\n]*(error|fatal|undefined reference)[^\r\n]*" line "${output}")
  if(line STREQUAL "")
    string(REGEX MATCH "[^\r\n]+" line "${output} ")
  endif()
  string(REGEX REPLACE "^/[^:]*/([^/:]+[:(][0-9])" "\\1" line "${line}")
  string(SUBSTRING "${line}" 0 400 line)
  string(STRIP "${line}" line)
  set(${out} "${line}" PARENT_SCOPE)
endfunction()

# <text> as a quoted argument in CMake code.
function(_cuda_arch_auto_cmake_string out text)
  string(REGEX REPLACE "[\\\"$@]" "\\\\\\0" text "${text}")
  string(REPLACE "\r" "\\r" text "${text}")
  set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()
