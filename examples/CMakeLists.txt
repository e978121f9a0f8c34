# Each example checks its own answer, so each is a test too.
foreach(example cholesky conjugate_gradient multiply neural_network)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE clblast::clblast)
  if(CLBLAST_BUILD_TESTS)
    add_test(NAME example.${example} COMMAND ${example})
  endif()
endforeach()
