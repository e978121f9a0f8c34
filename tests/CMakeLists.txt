find_package(Catch2 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
include(Catch)

# Eigen is slow to compile and to run unoptimised, so one file alone includes it.
add_library(test_reference STATIC support/reference.cpp)
target_link_libraries(test_reference PRIVATE Eigen3::Eigen)

add_library(test_support STATIC
  support/cases/gemm_check.cpp
  support/expectation.cpp
  support/main.cpp
  support/placed_matrix.cpp
  support/queues.cpp
  support/steering.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC clblast::compiled test_reference Catch2::Catch2)
target_compile_definitions(test_support PUBLIC CATCH2_MAJOR_VERSION=${Catch2_VERSION_MAJOR})
target_precompile_headers(test_support PRIVATE support/catch.hpp support/internals.hpp <random>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # The work is in the kernels; optimising the tests further only makes them slower to build.
  target_compile_options(test_support PUBLIC -Og)
  target_compile_options(test_reference PRIVATE -O1)
endif()

# The layer between the tests and the driver, and the functions that it stands in front of.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(interposed
    clBuildProgram clCreateBuffer clCreateCommandQueue clCreateContext clCreateKernel
    clCreateProgramWithBinary clCreateProgramWithSource clCreateUserEvent clEnqueueCopyBuffer
    clEnqueueMarkerWithWaitList clEnqueueNDRangeKernel clEnqueueReadBuffer clEnqueueWriteBuffer
    clFinish clGetDeviceInfo clGetEventInfo clGetKernelWorkGroupInfo clGetProgramInfo
    clSetKernelArg clWaitForEvents)
  foreach(object Context CommandQueue MemObject Program Kernel Event)
    list(APPEND interposed clRetain${object} clRelease${object})
  endforeach()
  list(TRANSFORM interposed PREPEND LINKER:--wrap=)

  add_library(test_faults OBJECT support/faults.cpp)
  target_link_libraries(test_faults PRIVATE test_support)
  target_precompile_headers(test_faults REUSE_FROM test_support)
  target_link_options(test_faults INTERFACE ${interposed})
endif()

configure_file(.clang-tidy .clang-tidy COPYONLY)  # For the merged files, which lie in the build.

# A program of Catch tests, each of which becomes a test of CTest. Its files are compiled several at
# a time, since most of a file's time in the compiler and in clang-tidy goes to the headers. So
# their names must not clash.
function(add_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
  if(TARGET test_faults)
    target_link_libraries(${name} PRIVATE test_faults)
  endif()
  target_precompile_headers(${name} REUSE_FROM test_support)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
  catch_discover_tests(${name})
endfunction()

add_test_program(clblast-tests
  core/arguments_test.cpp
  core/nesting_test.cpp
  core/toy_backend_test.cpp
  core/toy_format_test.cpp
  extensions/convolution_test.cpp
  extensions/omatcopy_test.cpp
  level1/elementwise_test.cpp
  level1/long_sum_test.cpp
  level1/reduction_test.cpp
  level1/rotation_test.cpp
  level2/level2_errors_test.cpp
  level2/matvec_test.cpp
  level2/rank_update_test.cpp
  level2/triangular_test.cpp
  level3/epilogue_test.cpp
  level3/gemm_errors_test.cpp
  level3/gemm_plan_test.cpp
  level3/gemm_schedule_test.cpp
  level3/gemm_test.cpp
  level3/gemm_variants_test.cpp
  level3/level3_errors_test.cpp
  level3/level3_test.cpp
  level3/trsm_test.cpp
  nvidia/math_test.cpp
  nvidia/tensor_plan_test.cpp
  nvidia/tensor_test.cpp
  nvidia/vendor_kernels_test.cpp
  runtime/cache_test.cpp
  runtime/device_test.cpp
  runtime/pinned_test.cpp
  runtime/plan_cache_test.cpp
  runtime/queue_test.cpp
  runtime/scratch_test.cpp
  views/batch_test.cpp
  views/buffer_test.cpp
  views/concepts_test.cpp
  views/half_test.cpp
  views/overlap_test.cpp
  views/structured_view_test.cpp
  views/view_test.cpp)

add_executable(tensor_variants nvidia/ptx_variants.cpp)
target_include_directories(tensor_variants PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tensor_variants PRIVATE clblast::compiled)
target_compile_options(tensor_variants PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

# Files that disagree on the bindings' macros, not inlined, in both link orders.
foreach(side plain throwing)
  add_library(linkage_${side} OBJECT linkage/side.cpp)
  target_link_libraries(linkage_${side} PRIVATE clblast::clblast)
  target_compile_definitions(linkage_${side} PRIVATE SIDE=${side})
  target_compile_options(linkage_${side} PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
endforeach()
target_compile_definitions(linkage_throwing PRIVATE CL_HPP_ENABLE_EXCEPTIONS
  CL_HPP_TARGET_OPENCL_VERSION=300 CL_HPP_MINIMUM_OPENCL_VERSION=200)
function(add_linkage_test first second)
  add_executable(linkage_${first}_first linkage/main.cpp
    $<TARGET_OBJECTS:linkage_${first}> $<TARGET_OBJECTS:linkage_${second}>)
  target_link_libraries(linkage_${first}_first PRIVATE clblast::clblast)
  add_test(NAME linkage.${first}_first COMMAND linkage_${first}_first)
endfunction()
add_linkage_test(plain throwing)
add_linkage_test(throwing plain)

# These variables tell the loader where its drivers are.
if(CLBLAST_BUILD_EXAMPLES AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/no_drivers)
  add_test(NAME no_device COMMAND ${CMAKE_COMMAND} -E env --unset=OCL_ICD_FILENAMES
    OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/no_drivers $<TARGET_FILE:multiply>)
  set_tests_properties(no_device PROPERTIES PASS_REGULAR_EXPRESSION "there is no OpenCL device")
endif()

add_subdirectory(compat)
add_subdirectory(expressions)
add_subdirectory(gpus)
add_subdirectory(manual)
add_subdirectory(packaging)
add_subdirectory(property)
add_subdirectory(released)
add_subdirectory(robustness)
add_subdirectory(solvers)
add_subdirectory(storage)
add_subdirectory(tooling)
