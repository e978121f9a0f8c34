# The C++ blocks of the manual, taken from the Markdown whenever it changes.

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT fragments.cpp readme.cpp
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DREADME=${PROJECT_SOURCE_DIR}/README.md
    -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake
  DEPENDS extract.cmake ${pages} VERBATIM)
# A target of its own, or a parallel build would run the command once for each of the two below.
add_custom_target(manual_sources DEPENDS fragments.cpp readme.cpp)

add_library(manual_fragments OBJECT fragments.cpp)
target_include_directories(manual_fragments PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(manual_fragments PRIVATE Eigen3::Eigen)

add_executable(manual_readme readme.cpp)
add_test(NAME manual.readme COMMAND manual_readme)

foreach(target manual_fragments manual_readme)
  add_dependencies(${target} manual_sources)
  target_link_libraries(${target} PRIVATE clblast::compiled)
  # A fragment may hide a given name, and need not use what it makes. Nor is it for clang-tidy.
  target_compile_options(${target} PRIVATE
    "$<$<CXX_COMPILER_ID:GNU,Clang>:-O0;-Wno-shadow;-Wno-unused>")
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()
