if(NOT TARGET test_faults OR NOT TARGET tuner)
  return()
endif()

add_test_program(tooling-tests
  diagnostics_test.cpp profile_test.cpp released_files_test.cpp startup_test.cpp tuner_test.cpp)
target_compile_definitions(tooling-tests PRIVATE
  RELEASED_FOLDER="${PROJECT_SOURCE_DIR}/tests/released")
target_link_libraries(tooling-tests PRIVATE tuner)

add_test(NAME command_lines COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/command_lines.sh
  $<TARGET_FILE:clblast-info> $<TARGET_FILE:clblast-tune> $<TARGET_FILE:linkage_plain_first>)
