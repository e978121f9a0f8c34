if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_test_program(robustness-tests faults.cpp vendor_faults_test.cpp)
target_link_options(robustness-tests PRIVATE
  LINKER:--wrap=clCreateProgramWithBinary,--wrap=clEnqueueNDRangeKernel)
