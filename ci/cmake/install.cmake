# Installs the program, the headers, the algorithms (lodbench::lod), and what a user's own scenario needs
# (lodbench::experiment and lodbench::runner).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lodbench)
set(libraries experiment lod runner stats support text)
foreach(library ${libraries})
  set_target_properties(lodbench_${library} PROPERTIES EXPORT_NAME ${library})
endforeach()
list(TRANSFORM libraries PREPEND lodbench_)

install(TARGETS lodbench)
install(TARGETS ${libraries} EXPORT lodbench-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/include/lodbench TYPE INCLUDE)
install(EXPORT lodbench-targets NAMESPACE lodbench:: DESTINATION ${package_dir})
write_basic_package_version_file(lodbench-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ci/cmake/lodbench-config.cmake ${PROJECT_BINARY_DIR}/lodbench-config-version.cmake DESTINATION ${package_dir})
