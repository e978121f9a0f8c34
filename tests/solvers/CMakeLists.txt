add_test_program(solver-tests errors_test.cpp residual_test.cpp)
