set(release ${CMAKE_CURRENT_SOURCE_DIR}/a12612a)

# The work is in the kernels, so optimising these programs would only make them slower to build.
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

function(add_released_program name source)
  add_executable(released_${name} ${release}/${source})
  target_link_libraries(released_${name} PRIVATE ${ARGN})
endfunction()

function(add_released_script name script)
  add_test(NAME released.${name} COMMAND bash ${release}/${script} ${ARGN})
endfunction()

# Gives the test `name` a fresh install of one folder's rules, in `name`/prefix.
function(install_before name folder)
  add_test(NAME released.${name}.setup COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder}
    -DSTAGE=${CMAKE_CURRENT_BINARY_DIR}/${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/install.cmake)
  set_tests_properties(released.${name}.setup PROPERTIES FIXTURES_SETUP released.${name})
  set_tests_properties(released.${name} PROPERTIES FIXTURES_REQUIRED released.${name})
endfunction()

add_library(released_declarations OBJECT ${release}/declarations.cpp)
target_link_libraries(released_declarations PRIVATE clblast::clblast Eigen3::Eigen)

add_released_program(clblast_api clblast_api.cpp clblast::clblast)
add_test(NAME released.clblast_api COMMAND released_clblast_api)

# These files are compiled as one, since most of each one's time would go to the headers.
add_released_program(typed_api typed_api.cpp clblast::clblast Eigen3::Eigen)
set_target_properties(released_typed_api PROPERTIES UNITY_BUILD ON)
foreach(part eigen routines runtime stored_files views)
  target_sources(released_typed_api PRIVATE ${release}/${part}.cpp)
  add_test(NAME released.${part} COMMAND released_typed_api ${part} ${release}/stored)
endforeach()

if(NOT UNIX)
  return()
endif()

add_released_program(consumer consumer/main.cpp clblast::clblast)
add_released_script(environment environment.sh $<TARGET_FILE:released_consumer>)

add_released_script(packaging packaging.sh ${PROJECT_SOURCE_DIR})
get_filename_component(cmake_folder ${CMAKE_COMMAND} DIRECTORY)
set(build_tools CXX=${CMAKE_CXX_COMPILER} CMAKE=${CMAKE_COMMAND} CPACK=${cmake_folder}/cpack)
set_tests_properties(released.packaging PROPERTIES ENVIRONMENT "${build_tools}")

if(CLBLAST_BUILD_TOOLS)
  if(CLBLAST_INSTALL)
    add_released_script(tools tools.sh ${CMAKE_CURRENT_BINARY_DIR}/tools/prefix/bin)
    install_before(tools ${PROJECT_BINARY_DIR}/tools)
  else()
    add_released_script(tools tools.sh $<TARGET_FILE_DIR:clblast-info>)
  endif()
endif()

if(CLBLAST_BUILD_BENCHMARKS)
  add_released_script(benchmark benchmark.sh $<TARGET_FILE_DIR:clblast-bench>)
endif()

# scripts/plot would install packages, so its code runs only where scripts/check-python has done so.
set(python ${PROJECT_SOURCE_DIR}/build/python/bin/python)
if(EXISTS ${python})
  add_released_script(plot plot.sh ${python} -m plotting)
  set_tests_properties(released.plot PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR})
endif()

if(NOT CLBLAST_BUILD_SHIMS)
  return()
endif()

enable_language(C)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

add_released_program(c_api c_api.c clblast::c)
target_sources(released_c_api PRIVATE ${release}/c_declarations.c)
add_test(NAME released.shims.c_api COMMAND released_c_api)

add_released_program(host_blas host_blas.c clblast::netlib)
add_test(NAME released.shims.host_blas COMMAND released_host_blas)

add_released_script(shims.symbols symbols.sh ${PROJECT_BINARY_DIR}/lib)

if(CLBLAST_INSTALL)
  add_released_script(shims.installed installed_shims.sh
    ${CMAKE_CURRENT_BINARY_DIR}/shims.installed/prefix ${CMAKE_INSTALL_LIBDIR})
  set_tests_properties(released.shims.installed PROPERTIES ENVIRONMENT "${build_tools}")
  install_before(shims.installed ${PROJECT_BINARY_DIR})
endif()

add_custom_target(released_shims)
add_dependencies(released_shims released_c_api released_host_blas clblast_c clblast_netlib)
