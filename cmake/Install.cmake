# The installed package: headers, files for find_package and pkg-config, and CPack's archive.
# It can be moved, and it can share a prefix with CLBlast.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/clblast)

# Four headers have CLBlast's names. At the top of a prefix they would replace or hide CLBlast's
# for every program, so they go where only this package's users look. That folder has the whole of
# include/, so it needs no other on the path. It must come first, since the top of the prefix may
# hold CLBlast's headers, or the stand-in's.
set(drop_in_dir ${CMAKE_INSTALL_INCLUDEDIR}/clblast/drop-in)
set(include_dirs INCLUDES DESTINATION ${drop_in_dir} ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ DESTINATION ${drop_in_dir})
install(DIRECTORY include/clblast TYPE INCLUDE)

install(TARGETS clblast_headers EXPORT clblastTargets ${include_dirs})
if(CLBLAST_BUILD_SHIMS)
  install(TARGETS clblast_c clblast_lapack clblast_netlib EXPORT clblastTargets ${include_dirs})
endif()
install(EXPORT clblastTargets NAMESPACE clblast:: DESTINATION ${package_dir})

# Later releases keep every earlier program working, so any newer version will do.
write_basic_package_version_file(${PROJECT_BINARY_DIR}/clblastConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/clblastCompiled.cmake cmake/clblastConfig.cmake cmake/clblastOpenCL.cmake
  src/engine.cpp  ${PROJECT_BINARY_DIR}/clblastConfigVersion.cmake DESTINATION ${package_dir})

# Not clblast.pc, which is CLBlast's.
file(RELATIVE_PATH includedir_from_pc
  ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(opencl_link_flags -lOpenCL)
if(APPLE)
  set(opencl_link_flags "-framework OpenCL")
endif()
configure_file(cmake/clblast-hpp.pc.in clblast-hpp.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/clblast-hpp.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_NAME clblast-hpp)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
