# Writes the ```cpp blocks of PAGES as two files, whose errors point at the Markdown's lines.
#
#   readme.cpp     The first block of README, which is a whole program. It succeeds if the line
#                  `name = ...;  // {values}` is true.
#   fragments.cpp  Every other block, as the body of a function that sees given.hpp. The comment
#                  <!-- given: int n, cl_mem x --> just above a block is that function's parameters.
#                  A block with a line that starts with `template` or `int main` is not wrapped.
cmake_minimum_required(VERSION 3.21)

# Takes the next block out of `text`. Sets `includes`, `body` and `given`, and advances `line`.
function(take_block page)
  string(FIND "${text}" "```cpp\n" fence)
  string(SUBSTRING "${text}" 0 ${fence} before)
  math(EXPR start "${fence} + 7")
  string(SUBSTRING "${text}" ${start} -1 rest)
  string(REGEX MATCHALL "\n" newlines "${before}\n")
  list(LENGTH newlines count)
  math(EXPR line "${line} + ${count}")

  string(FIND "${rest}" "```" length)
  if(length EQUAL -1)
    message(FATAL_ERROR "${page}:${line}: the block does not end")
  endif()
  string(SUBSTRING "${rest}" 0 ${length} code)
  string(REGEX MATCHALL "#include <[^>]+>" includes "${code}")
  list(JOIN includes "\n" includes)
  string(REGEX REPLACE "#include <[^>]+>" "" code "${code}")
  string(REGEX MATCH "<!-- given:([^\n]*)-->[ \n]*$" comment "${before}")

  set(given "${CMAKE_MATCH_1}" PARENT_SCOPE)
  set(includes "${includes}\n" PARENT_SCOPE)
  set(body "#line ${line} \"${page}\"\n${code}" PARENT_SCOPE)
  set(text "${rest}" PARENT_SCOPE)
  set(line ${line} PARENT_SCOPE)
endfunction()

function(write_readme_program)
  if(NOT body MATCHES "([a-z_]+) = [^\n]*; +// ({[^\n]*})\n")
    message(FATAL_ERROR "${README}:${line}: the example states no result")
  endif()
  set(verdict "return ${CMAKE_MATCH_1} == decltype(${CMAKE_MATCH_1})${CMAKE_MATCH_2} ? 0 : 1;")
  if(NOT body MATCHES "^(.*\n)}\n$")
    message(FATAL_ERROR "${README}:${line}: the example does not end with its main function")
  endif()
  file(WRITE readme.cpp "${includes}${CMAKE_MATCH_1}${verdict}\n}\n")
endfunction()

file(REMOVE readme.cpp)
set(all_includes "#include \"given.hpp\"\n")
set(fragments "")
foreach(page IN LISTS PAGES)
  file(READ "${page}" text)
  set(line 1)
  cmake_path(GET page FILENAME name)
  string(MAKE_C_IDENTIFIER "${name}" name)
  while(text MATCHES "```cpp\n")
    take_block("${page}")
    if(page STREQUAL README AND NOT EXISTS "${CMAKE_CURRENT_BINARY_DIR}/readme.cpp")
      write_readme_program()
      continue()
    endif()
    if(NOT body MATCHES "\n(template|int main)")
      set(body "void line_${line}(${given}) {\n${body}}\n")
    endif()
    string(APPEND all_includes "${includes}")
    string(APPEND fragments "namespace ${name} {\n${body}}\n")
  endwhile()
endforeach()
file(WRITE fragments.cpp "${all_includes}${fragments}")
