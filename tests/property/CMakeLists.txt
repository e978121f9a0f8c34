if(NOT TARGET test_faults)
  return()
endif()

add_test_program(property-tests
  property_test.cpp reported_cases_test.cpp routines.cpp small_device.cpp
  trial.cpp trial_draws.cpp trial_operands.cpp)
