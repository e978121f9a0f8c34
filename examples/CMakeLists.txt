# Each example checks its own answer, so each is a test too.
foreach(example conjugate_gradient existing_opencl gaussian_process multiply neural_network)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE clblast::clblast)
  if(CLBLAST_BUILD_TESTS)
    add_test(NAME example.${example} COMMAND ${example})
  endif()
endforeach()

# scripts/test-language-model runs this.
add_executable(language_model language_model/main.cpp)
target_link_libraries(language_model PRIVATE clblast::clblast)

if(CLBLAST_BUILD_SHIMS)
  enable_language(C)
  add_executable(c_api c_api.c)
  set_target_properties(c_api PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(c_api PRIVATE clblast::c)
  if(CLBLAST_BUILD_TESTS)
    add_test(NAME shims.example COMMAND c_api)
  endif()
endif()

# scripts/test-starpu runs this.
if(CLBLAST_BUILD_STARPU)
  add_executable(distributed distributed.cpp)
  target_link_libraries(distributed PRIVATE clblast::compiled PkgConfig::STARPU MPI::MPI_CXX)
endif()
