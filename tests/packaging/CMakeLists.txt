# The rest of this folder is built from outside the checkout, by scripts/test-packaging.
add_test_program(eigen_test eigen_test.cpp)
target_link_libraries(eigen_test PRIVATE Eigen3::Eigen)

# scripts/test-starpu runs this.
if(CLBLAST_BUILD_STARPU)
  add_executable(starpu_test starpu_test.cpp)
  target_link_libraries(starpu_test PRIVATE clblast::compiled PkgConfig::STARPU)
endif()
