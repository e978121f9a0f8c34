foreach(method FetchContent add_subdirectory find_package)
  add_test(NAME consumer.${method} COMMAND ${CMAKE_COMMAND} -DMETHOD=${method}
    -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/consumer/${method}
    -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${CMAKE_CURRENT_SOURCE_DIR}/consumer/check.cmake)
endforeach()
