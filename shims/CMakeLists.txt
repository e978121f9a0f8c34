# The shared libraries for programs in other languages. Each exports only its folder's exports.map.

include(CheckLinkerFlag)
check_linker_flag(CXX "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map"
  CLBLAST_LINKER_TAKES_VERSION_SCRIPTS)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(shims_dir ${CMAKE_CURRENT_SOURCE_DIR})

# add_shim(FOLDER SOURCE...) defines the library clblast_FOLDER.
function(add_shim folder)
  set(target clblast_${folder})
  add_library(${target} SHARED ${ARGN})
  target_link_libraries(${target} PRIVATE clblast::compiled ${CMAKE_DL_LIBS})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${folder} VERSION ${PROJECT_VERSION}
    SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  if(CLBLAST_LINKER_TAKES_VERSION_SCRIPTS)
    set(exports ${shims_dir}/${folder}/exports.map)
    target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
  else()
    # A DLL exports nothing unless it is told to.
    set_target_properties(${target} PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
  endif()
endfunction()

# Finding the program's other BLAS takes the loader of ELF.
set(other_blas other_blas)
if(WIN32 OR APPLE)
  set(other_blas no_other_blas)
endif()

# The C API and the host BLAS are compiled once, and each goes into several libraries.
add_library(clblast_c_objects OBJECT c/clblast_c.cpp)
target_link_libraries(clblast_c_objects PRIVATE clblast::compiled)
add_library(clblast_netlib_objects OBJECT
  netlib/device/accelerator.cpp
  netlib/device/team.cpp
  netlib/device/tiled.cpp
  netlib/device/whole_copies.cpp
  netlib/errors.cpp
  netlib/exports/extensions.cpp
  netlib/exports/level1.cpp
  netlib/exports/level2.cpp
  netlib/exports/level3.cpp
  netlib/offload/choice.cpp
  netlib/offload/${other_blas}.cpp
  netlib/offload/symbol.cpp)
target_link_libraries(clblast_netlib_objects PRIVATE clblast::compiled)

# Its users get our headers and OpenCL's, but no need of C++.
add_shim(c c/override_parameters.cpp $<TARGET_OBJECTS:clblast_c_objects>)
add_library(clblast::c ALIAS clblast_c)
target_link_libraries(clblast_c INTERFACE clblast::opencl)

add_shim(netlib $<TARGET_OBJECTS:clblast_netlib_objects>)
add_library(clblast::netlib ALIAS clblast_netlib)

add_shim(lapack lapack/exports.cpp $<TARGET_OBJECTS:clblast_netlib_objects>)
add_library(clblast::lapack ALIAS clblast_lapack)

# Its files are compiled as one, since most of each one's time would go to the headers.
set_target_properties(clblast_netlib_objects PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")

if(CLBLAST_INSTALL_AS_CLBLAST)
  add_subdirectory(stand_in)
endif()
