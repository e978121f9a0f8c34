include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/clblast)

# Later releases keep every earlier program working, so any newer version will do.
write_basic_package_version_file(${PROJECT_BINARY_DIR}/clblastConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(DIRECTORY include/ TYPE INCLUDE)
install(TARGETS clblast_headers EXPORT clblastTargets)
if(CLBLAST_BUILD_SHIMS)
  install(TARGETS clblast_c clblast_netlib EXPORT clblastTargets)
endif()
install(EXPORT clblastTargets NAMESPACE clblast:: DESTINATION ${package_dir})
install(FILES cmake/clblastConfig.cmake cmake/clblastOpenCL.cmake
  ${PROJECT_BINARY_DIR}/clblastConfigVersion.cmake DESTINATION ${package_dir})
