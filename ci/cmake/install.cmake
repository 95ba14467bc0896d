# Installs the algorithms (lodbench::lod, lodbench::navigation and lodbench::c); and with them the program, its configs
# and its manual, and what a user's own scenario needs (lodbench::experiment and lodbench::runner).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lodbench)

function(lodbench_install_libraries part)
  foreach(library ${ARGN})
    set_target_properties(lodbench_${library} PROPERTIES EXPORT_NAME ${library})
    install(TARGETS lodbench_${library} EXPORT lodbench-${part}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
  install(EXPORT lodbench-${part}-targets NAMESPACE lodbench:: DESTINATION ${package_dir})
endfunction()

lodbench_install_libraries(lod lod support)
if(LODBENCH_LOD_ONLY)
  set(left_out REGEX "/(figures|parameter|problems|records|runner|scenario|value)[.]hpp$" EXCLUDE)
endif()
if(lodbench_has_navigation)
  lodbench_install_libraries(navigation navigation)
  lodbench_install_libraries(c c)
  install(DIRECTORY bindings/c/include/lodbench TYPE INCLUDE)
  install(FILES ci/cmake/lodbench-recast.cmake DESTINATION ${package_dir})
else()
  list(APPEND left_out REGEX "/(level|nav_crowd|navmesh|paths)[.]hpp$" EXCLUDE)
endif()
install(DIRECTORY core/include/lodbench TYPE INCLUDE ${left_out})
write_basic_package_version_file(lodbench-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_package_config_file(ci/cmake/lodbench-config.cmake.in lodbench-config.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_DATADIR)
install(FILES ${PROJECT_BINARY_DIR}/lodbench-config.cmake ${PROJECT_BINARY_DIR}/lodbench-config-version.cmake
        DESTINATION ${package_dir})
if(LODBENCH_LOD_ONLY)
  return()
endif()

lodbench_install_libraries(runner experiment runner stats text)
install(TARGETS lodbench EXPORT lodbench-runner-targets)
if(TARGET lodbench-mpi)
  # It is left out of the .deb, which would otherwise need MPI.
  install(TARGETS lodbench-mpi COMPONENT mpi)
endif()
install(FILES ci/cmake/lodbench-gates.cmake ci/cmake/lodbench-libuv.cmake ci/cmake/lodbench-text-libraries.cmake
        DESTINATION ${package_dir})
# The gates find their baselines as they do in the checkout.
install(DIRECTORY configs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/lodbench USE_SOURCE_PERMISSIONS)
install(DIRECTORY results/baselines DESTINATION ${CMAKE_INSTALL_DATADIR}/lodbench/results)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY results/published DESTINATION ${CMAKE_INSTALL_DATADIR}/lodbench/results)
install(DIRECTORY .github TYPE DOC)

if(WIN32)
  return()
endif()
# Beside the manual, these links make its paths lead where they do in the checkout.
set(links ${PROJECT_BINARY_DIR}/manual-links)
file(MAKE_DIRECTORY ${links}/core)
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/lodbench)
file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_DOCDIR}/core ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(folder configs examples results)
  file(CREATE_LINK ${data}/${folder} ${links}/${folder} SYMBOLIC)
endforeach()
file(CREATE_LINK ${headers} ${links}/core/include SYMBOLIC)
install(DIRECTORY ${links}/ TYPE DOC)
