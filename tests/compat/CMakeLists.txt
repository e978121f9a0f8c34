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

add_subdirectory(host)

function(add_sweep name)
  add_executable(${name} sweep/main.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN} ${REFERENCE_BLAS})
  target_compile_options(${name} PRIVATE -O0)  # It builds in half the time.
endfunction()
add_sweep(sweep_ours clblast::compiled clblast::c)
add_sweep(sweep_peer PkgConfig::PEER_CLBLAST clblast::opencl)
set_target_properties(sweep_peer PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # Lint the file once.
