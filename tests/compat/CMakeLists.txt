add_test_program(compat-tests clblast_api_test.cpp)

add_library(unqualified_names OBJECT unqualified_names.cpp)
target_link_libraries(unqualified_names PRIVATE clblast::clblast)
target_compile_options(unqualified_names PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)

# scripts/test-shims runs the rest. It needs reference BLAS and CLBlast.
if(NOT CLBLAST_BUILD_SHIMS)
  return()
endif()
find_library(REFERENCE_BLAS blas/libblas.so)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(PEER_CLBLAST QUIET IMPORTED_TARGET clblast)
endif()
if(NOT REFERENCE_BLAS OR NOT PEER_CLBLAST_FOUND)
  message(STATUS "The shims' tests are left out: they need libblas-dev and libclblast-dev")
  return()
endif()

add_executable(host_blas_test host_blas_test.cpp)
target_link_libraries(host_blas_test PRIVATE clblast::netlib clblast::opencl ${CMAKE_DL_LIBS})
add_test(NAME shims.host_blas COMMAND host_blas_test)
add_test(NAME shims.default_handler COMMAND host_blas_test --bad-call)
set_tests_properties(shims.default_handler PROPERTIES
  PASS_REGULAR_EXPRESSION "argument 3 of cblas_dger is not valid")

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/no_drivers)
add_test(NAME shims.no_device COMMAND ${CMAKE_COMMAND} -E env --unset=OCL_ICD_FILENAMES
  OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/no_drivers $<TARGET_FILE:host_blas_test>)
set_tests_properties(shims.no_device PROPERTIES PASS_REGULAR_EXPRESSION "there is no OpenCL device")

function(add_sweep name)
  add_executable(${name} sweep/main.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN} ${REFERENCE_BLAS})
  target_compile_options(${name} PRIVATE -O0)  # It builds in half the time.
endfunction()
add_sweep(sweep_ours clblast::compiled clblast::c)
add_sweep(sweep_peer PkgConfig::PEER_CLBLAST clblast::opencl)
set_target_properties(sweep_peer PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # Lint the file once.
