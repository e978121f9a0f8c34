if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

# The functions that faults.cpp stands in front of.
set(interposed
  clBuildProgram clCreateBuffer clCreateCommandQueue clCreateContext clCreateKernel
  clCreateProgramWithBinary clCreateProgramWithSource clCreateUserEvent clEnqueueCopyBuffer
  clEnqueueMarkerWithWaitList clEnqueueNDRangeKernel clEnqueueReadBuffer clEnqueueWriteBuffer
  clFinish clGetEventInfo clGetKernelWorkGroupInfo clGetProgramInfo clSetKernelArg clWaitForEvents)
foreach(object Context CommandQueue MemObject Program Kernel Event)
  list(APPEND interposed clRetain${object} clRelease${object})
endforeach()
list(TRANSFORM interposed PREPEND LINKER:--wrap=)

add_library(test_faults OBJECT faults.cpp)
target_link_libraries(test_faults PRIVATE test_support)
target_precompile_headers(test_faults REUSE_FROM test_support)
target_link_options(test_faults INTERFACE ${interposed})

# Shared libraries of one file: two that export all that they have, and one that hides it.
add_library(plugin_code OBJECT plugin.cpp)
target_link_libraries(plugin_code PUBLIC clblast::clblast)
target_compile_options(plugin_code PRIVATE -O0 -fPIC)
add_library(plugin_paths INTERFACE)
foreach(name FIRST SECOND HIDDEN)
  string(TOLOWER plugin_${name} plugin)
  add_library(${plugin} MODULE)
  target_link_libraries(${plugin} PRIVATE plugin_code)
  target_compile_definitions(plugin_paths INTERFACE PLUGIN_${name}="$<TARGET_FILE:${plugin}>")
  add_dependencies(plugin_paths ${plugin})
endforeach()
target_link_options(plugin_hidden PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/plugin.map)
target_link_libraries(plugin_paths INTERFACE ${CMAKE_DL_LIBS})

set(tests driver_test.cpp lifetime_test.cpp order_test.cpp size_test.cpp)
add_test_program(robustness-tests large_test.cpp routines.cpp scaling_test.cpp ${tests})
target_link_libraries(robustness-tests PRIVATE test_faults plugin_paths)
foreach(tag static_queues libraries)
  add_test(NAME exit.${tag} COMMAND robustness-tests [${tag}])
endforeach()

# For scripts/test-sanitizers. Compiled as one file, the header is instrumented just once.
function(add_sanitized_tests name sanitizers)
  add_executable(${name} EXCLUDE_FROM_ALL ../support/queues.cpp faults.cpp routines.cpp ${ARGN})
  set_target_properties(${name} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${name} PRIVATE test_support plugin_paths)
  target_compile_options(${name} PRIVATE -g1 -fsanitize=${sanitizers})
  target_link_options(${name} PRIVATE ${interposed} -fsanitize=${sanitizers})
endfunction()
add_sanitized_tests(robustness-thread thread order_test.cpp)
add_sanitized_tests(robustness-address address,undefined ${tests})
add_custom_target(robustness-sanitized DEPENDS robustness-thread robustness-address)
