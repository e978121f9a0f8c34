if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_test_program(property-tests
  property_test.cpp reported_cases_test.cpp routines.cpp small_device.cpp
  trial.cpp trial_draws.cpp trial_operands.cpp)
target_link_options(property-tests PRIVATE
  LINKER:--wrap=clCreateBuffer,--wrap=clEnqueueNDRangeKernel
  LINKER:--wrap=clGetDeviceInfo,--wrap=clGetKernelWorkGroupInfo)
