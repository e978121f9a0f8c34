# The stand-in's <clblast.h> is the header-only one without its definitions. It is cut from those
# headers when the build is configured, so each signature is written once.

# Sets `out` to all matches of `pattern` in the headers that follow it, with a blank line after each.
function(cut_from_headers out pattern)
  set(cut "")
  foreach(header IN LISTS ARGN)
    set(path ${PROJECT_SOURCE_DIR}/include/clblast/${header})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    # A semicolon would split a match in two, since it separates the items of a list.
    string(REPLACE ";" "<semicolon>" text "${text}")
    string(REGEX MATCHALL "${pattern}" matches "${text}")
    foreach(match IN LISTS matches)
      string(STRIP "${match}" match)
      string(APPEND cut "${match}\n\n")
    endforeach()
  endforeach()
  string(REPLACE "<semicolon>" ";" cut "${cut}")
  set(${out} "${cut}" PARENT_SCOPE)
endfunction()

# Writes clblast.h into the folder, and beside it tuners.inc, which lists the tuners.
function(write_plain_header folder)
  set(comment "(///[^\n]*\n)*")
  cut_from_headers(enums "${comment}enum class [^}]*}"
    status.hpp layout.hpp triangle.hpp side.hpp transpose.hpp kernel_mode.hpp compat/options.hpp)
  string(REPLACE "}" "};" enums "${enums}")

  set(families level1 level2 level3 extensions batched cache tuning)
  list(TRANSFORM families REPLACE ".+" "compat/\\0.hpp")
  cut_from_headers(functions
    "\n${comment}(template <[^>]*>\n|inline )StatusCode [A-Z][A-Za-z0-9]*\\([^)]*\\) {" ${families})
  string(REPLACE ") {" ");" functions "${functions}")

  cut_from_headers(tuner_list "\nCLBLAST_DETAIL_TUNER\\([^)]*\\)" compat/tuning.hpp)
  string(REGEX REPLACE "CLBLAST_DETAIL_TUNER\\(([A-Za-z]+), ([^)]*)\\)"
    "template <class T>\nStatusCode \\1(cl_command_queue*, \\2, double, detail::compat::Parameters&);"
    tuners "${tuner_list}")

  # What is left must be C++11.
  string(APPEND functions "${tuners}")
  string(REPLACE "inline StatusCode" "StatusCode" functions "${functions}")
  string(REPLACE "std::floating_point" "class" functions "${functions}")
  string(REPLACE "[[maybe_unused]] " "" functions "${functions}")
  string(REPLACE "detail::compat::Parameters" "std::unordered_map<std::string, size_t>"
    functions "${functions}")

  configure_file(clblast.h.in ${folder}/clblast.h @ONLY)
  file(CONFIGURE OUTPUT ${folder}/tuners.inc CONTENT "${tuner_list}")
endfunction()
