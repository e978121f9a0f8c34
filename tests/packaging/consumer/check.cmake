# Builds and runs the consumer in WORK, with the library in SOURCE and without the tests' packages.

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${WORK})
set(common -DCMAKE_CXX_COMPILER=${COMPILER} --no-warn-unused-cli
  -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON -DCMAKE_DISABLE_FIND_PACKAGE_Eigen3=ON)

if(METHOD STREQUAL "find_package")
  run(${CMAKE_COMMAND} -S ${SOURCE} -B ${WORK}/library ${common} -DCLBLAST_BUILD_TESTS=OFF)
  run(${CMAKE_COMMAND} --install ${WORK}/library --prefix ${WORK}/installed)
  file(RENAME ${WORK}/installed ${WORK}/moved)
endif()

run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${WORK}/build ${common} -DMETHOD=${METHOD}
  -DLIBRARY_SOURCE=${SOURCE} -DCMAKE_PREFIX_PATH=${WORK}/moved)
run(${CMAKE_COMMAND} --build ${WORK}/build)
run(${WORK}/build/consumer)
