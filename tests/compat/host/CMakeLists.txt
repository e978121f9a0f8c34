add_custom_target(host_blas_tests)
function(add_host_program name library)
  add_executable(host_${name}_test ${name}_test.cpp)
  target_link_libraries(host_${name}_test PRIVATE ${library} clblast::opencl ${CMAKE_DL_LIBS})
  add_dependencies(host_blas_tests host_${name}_test)
endfunction()
add_host_program(device clblast::netlib)
add_host_program(extensions clblast::netlib)
add_host_program(lapack clblast::lapack)
add_host_program(tiles clblast::netlib)

add_test(NAME shims.host_blas COMMAND host_device_test)
add_test(NAME shims.default_handler COMMAND host_device_test --bad-call)
set_tests_properties(shims.default_handler PROPERTIES
  PASS_REGULAR_EXPRESSION "argument 3 of cblas_dger is not valid")

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/no_drivers)
add_test(NAME shims.no_device COMMAND ${CMAKE_COMMAND} -E env --unset=OCL_ICD_FILENAMES
  OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/no_drivers $<TARGET_FILE:host_device_test>)
set_tests_properties(shims.no_device PROPERTIES PASS_REGULAR_EXPRESSION "there is no OpenCL device")

add_test(NAME shims.extensions COMMAND host_extensions_test)

add_test(NAME shims.lapack COMMAND host_lapack_test)

# These load another library too, which must not take over a call that fails.
add_test(NAME shims.tiles COMMAND host_tiles_test ${REFERENCE_BLAS} 1)
add_test(NAME shims.tiles_on_two_devices COMMAND host_tiles_test ${REFERENCE_BLAS} 2)
set_tests_properties(shims.tiles shims.tiles_on_two_devices PROPERTIES
  ENVIRONMENT CLBLAST_OFFLOAD=always FAIL_REGULAR_EXPRESSION "the other BLAS takes")
set_property(TEST shims.tiles_on_two_devices APPEND PROPERTY ENVIRONMENT
  "POCL_DEVICES=pthread pthread" CLBLAST_DEVICES=0,1)

# Once a tile of C has been updated, the other BLAS would apply beta to it a second time.
set(failing ${CMAKE_COMMAND} -E env CLBLAST_OFFLOAD=always $<TARGET_FILE:host_tiles_test>
  ${REFERENCE_BLAS} 1)
add_test(NAME shims.failure_before_output COMMAND ${failing} 40000)
add_test(NAME shims.failure_after_output COMMAND ${failing} 500000)
set_tests_properties(shims.failure_after_output PROPERTIES
  PASS_REGULAR_EXPRESSION "a BLAS call failed: write")

add_library(marking_blas MODULE marking_blas.cpp)
add_dependencies(host_blas_tests marking_blas)

# This is the system's interpreter, since NumPy's wheels have a BLAS of their own.
add_test(NAME shims.preloaded COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/test_preloaded.py
  $<TARGET_FILE:clblast_netlib> $<TARGET_FILE:clblast_lapack> ${REFERENCE_BLAS}
  $<TARGET_FILE:marking_blas>)
