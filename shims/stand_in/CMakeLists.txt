# libclblast.so.1, and the headers and packages that make a prefix look like CLBlast's own.

file(STRINGS ${PROJECT_SOURCE_DIR}/include/clblast/detail/compat/version.h followed_version
  REGEX "^#define CLBLAST_VERSION_")
list(TRANSFORM followed_version REPLACE ".* " "")
list(JOIN followed_version . followed_version)

include(PlainHeader.cmake)
write_plain_header(${CMAKE_CURRENT_BINARY_DIR}/include)

add_shim(stand_in override_parameters.cpp routines.cpp tuning.cpp
  $<TARGET_OBJECTS:clblast_c_objects> $<TARGET_OBJECTS:clblast_netlib_objects>)
set_target_properties(clblast_stand_in PROPERTIES
  OUTPUT_NAME clblast EXPORT_NAME clblast VERSION ${followed_version})
target_include_directories(clblast_stand_in BEFORE PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)
target_include_directories(clblast_stand_in INTERFACE ${OpenCL_INCLUDE_DIRS})

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/CLBlast)
install(TARGETS clblast_stand_in EXPORT CLBlast INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT CLBlast FILE CLBlastConfig.cmake DESTINATION ${package_dir})

include(CMakePackageConfigHelpers)
write_basic_package_version_file(CLBlastConfigVersion.cmake
  VERSION ${followed_version} COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/CLBlastConfigVersion.cmake DESTINATION ${package_dir})

# The three headers for C are declarations already.
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/include/clblast.h
  ${PROJECT_SOURCE_DIR}/include/clblast_c.h ${PROJECT_SOURCE_DIR}/include/clblast_half.h
  ${PROJECT_SOURCE_DIR}/include/clblast_netlib_c.h TYPE INCLUDE)

file(RELATIVE_PATH includedir_from_pc
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(clblast.pc.in clblast.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/clblast.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
