add_test_program(expression-tests custom_kernel_test.cpp drawn_test.cpp functions_test.cpp
  fused_test.cpp gaps_test.cpp transform_test.cpp)
