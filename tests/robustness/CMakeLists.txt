if(NOT TARGET test_faults)
  return()
endif()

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

set(tests driver_test.cpp event_test.cpp lifetime_test.cpp order_test.cpp size_test.cpp)
add_test_program(robustness-tests
  device_limits_test.cpp large_test.cpp routines.cpp scaling_test.cpp ${tests})
target_link_libraries(robustness-tests PRIVATE plugin_paths)
foreach(tag static_queues libraries)
  add_test(NAME exit.${tag} COMMAND robustness-tests [${tag}])
endforeach()
add_test(NAME contexts COMMAND robustness-tests [contexts])
set_tests_properties(contexts PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)

# For scripts/test-sanitizers. Compiled as one file, the engine is instrumented just once.
function(add_sanitized_tests name sanitizers)
  add_executable(${name} EXCLUDE_FROM_ALL
    ${PROJECT_SOURCE_DIR}/src/engine.cpp ../support/faults.cpp ../support/queues.cpp routines.cpp ${ARGN})
  set_target_properties(${name} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${name} PRIVATE test_support plugin_paths)
  target_compile_options(${name} PRIVATE -g1 -fsanitize=${sanitizers})
  target_link_options(${name} PRIVATE ${interposed} -fsanitize=${sanitizers})
endfunction()
add_sanitized_tests(robustness-thread thread order_test.cpp)
add_sanitized_tests(robustness-address address,undefined ${tests})
add_custom_target(robustness-sanitized DEPENDS robustness-thread robustness-address)
