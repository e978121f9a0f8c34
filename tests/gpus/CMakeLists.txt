if(NOT TARGET test_faults)
  return()
endif()

add_test_program(gpu-tests family_test.cpp kernel_check_test.cpp matrix_unit_test.cpp)

add_executable(default_variants EXCLUDE_FROM_ALL default_variants.cpp)
target_link_libraries(default_variants PRIVATE test_support)
target_precompile_headers(default_variants REUSE_FROM test_support)
