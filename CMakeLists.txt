cmake_minimum_required(VERSION 3.21)

file(STRINGS include/clblast/version.h clblast_version REGEX "^#define CLBLAST_HPP_VERSION_")
list(TRANSFORM clblast_version REPLACE ".* " "")
list(JOIN clblast_version . clblast_version)
project(clblast VERSION ${clblast_version} DESCRIPTION "A header-only C++20 BLAS on OpenCL"
  LANGUAGES CXX)

include(GNUInstallDirs)
include(cmake/clblastOpenCL.cmake)
if(clblast_OPENCL_PROBLEM)
  message(FATAL_ERROR "${clblast_OPENCL_PROBLEM}")
endif()

# Not named "clblast": that is CLBlast's own target, and one build may hold both.
add_library(clblast_headers INTERFACE)
add_library(clblast::clblast ALIAS clblast_headers)
set_target_properties(clblast_headers PROPERTIES EXPORT_NAME clblast)
target_compile_features(clblast_headers INTERFACE cxx_std_20)
target_include_directories(clblast_headers INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(clblast_headers INTERFACE clblast::opencl)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Development.cmake)
endif()

include(cmake/clblastCompiled.cmake)
clblast_add_compiled_target(${PROJECT_SOURCE_DIR}/src/engine.cpp)

option(CLBLAST_BUILD_SHIMS "Build libclblast_c (the C API) and libclblast_netlib (host BLAS)" OFF)
if(CLBLAST_BUILD_SHIMS)
  add_subdirectory(shims)
endif()

option(CLBLAST_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})
if(CLBLAST_INSTALL)
  include(cmake/Install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  option(CLBLAST_BUILD_TESTS "Build the tests (needs Catch2 and Eigen)" ON)
  option(CLBLAST_BUILD_EXAMPLES "Build the examples" ON)
  option(CLBLAST_BUILD_BENCHMARKS "Build the benchmark" ${UNIX})
  option(CLBLAST_BUILD_TOOLS "Build clblast-info and clblast-tune" ${UNIX})
  if(CLBLAST_BUILD_TOOLS)
    add_subdirectory(tools)
  endif()
  if(CLBLAST_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
  if(CLBLAST_BUILD_EXAMPLES)
    add_subdirectory(examples)
  endif()
  if(CLBLAST_BUILD_BENCHMARKS)
    add_subdirectory(benchmarks)
  endif()
endif()
