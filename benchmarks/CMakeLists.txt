add_executable(clblast-bench
  case.cpp cases.cpp check.cpp check_factors.cpp draws.cpp layers/data.cpp layers/jobs.cpp
  main.cpp measure.cpp operands.cpp options.cpp ours.cpp peers/driver.cpp report.cpp)
target_include_directories(clblast-bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(clblast-bench PRIVATE clblast::compiled)

add_executable(clblast-startup startup.cpp)
target_link_libraries(clblast-startup PRIVATE clblast::compiled)

add_executable(clblast-overheads overheads.cpp)
target_link_libraries(clblast-overheads PRIVATE clblast::compiled)

# A peer is a target of its own that never sees our headers, since CLBlast's have the same names.
# Position-independent code makes a function's address point into the library that defines it.
function(add_peer name)
  add_library(bench_${name} STATIC peers/${name}.cpp)
  set_target_properties(bench_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(bench_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(bench_${name} PRIVATE ${ARGN} ${CMAKE_DL_LIBS})
  target_link_libraries(clblast-bench PRIVATE bench_${name})
  string(TOUPPER ${name} upper_name)
  target_compile_definitions(clblast-bench PRIVATE BENCH_HAS_${upper_name})
  message(STATUS "The benchmark compares with ${name}")
endfunction()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(PEER_CLBLAST QUIET IMPORTED_TARGET clblast)
  pkg_check_modules(PEER_OPENBLAS QUIET IMPORTED_TARGET openblas)
endif()
find_package(CUDAToolkit QUIET)

if(PEER_CLBLAST_FOUND)
  add_peer(clblast PkgConfig::PEER_CLBLAST clblast::opencl)
endif()
if(PEER_OPENBLAS_FOUND)
  add_peer(openblas PkgConfig::PEER_OPENBLAS)
endif()
if(TARGET CUDA::cublas AND TARGET CUDA::cusolver)
  add_peer(cublas CUDA::cublas CUDA::cublasLt CUDA::cusolver CUDA::cudart)
endif()

if(CLBLAST_BUILD_TESTS)
  add_test(NAME benchmark COMMAND ${CMAKE_COMMAND} -DBENCH=$<TARGET_FILE:clblast-bench>
    -P ${PROJECT_SOURCE_DIR}/tests/benchmark.cmake)
endif()
