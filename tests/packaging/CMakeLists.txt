# The rest of this folder is built from outside the checkout, by scripts/test-packaging.
add_test_program(eigen_test eigen_test.cpp)
target_link_libraries(eigen_test PRIVATE Eigen3::Eigen)
