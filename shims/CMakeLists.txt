# The shared libraries for programs in other languages. Each exports only its folder's exports.map.

include(CheckLinkerFlag)
check_linker_flag(CXX "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map"
  CLBLAST_LINKER_TAKES_VERSION_SCRIPTS)

function(add_shim folder)
  set(target clblast_${folder})
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE sources)
  add_library(${target} SHARED ${sources})
  add_library(clblast::${folder} ALIAS ${target})
  target_link_libraries(${target} PRIVATE clblast::compiled)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${folder} VERSION ${PROJECT_VERSION}
    SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib VISIBILITY_INLINES_HIDDEN ON)
  if(CLBLAST_LINKER_TAKES_VERSION_SCRIPTS)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/exports.map)
    target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
  endif()
endfunction()

# Its users get our headers and OpenCL's, but no need of C++.
add_shim(c clblast_c.cpp)
target_include_directories(clblast_c INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(clblast_c INTERFACE clblast::opencl)

add_shim(netlib errors.cpp exports.cpp)
target_link_libraries(clblast_netlib PRIVATE ${CMAKE_DL_LIBS})
