# The target `package` makes a .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The lodbench authors")
set(CPACK_PACKAGE_DESCRIPTION "Runs full and proxy simulations on the same seeds, tests whether they agree within a
margin, times them, and exits with a code that CI can use.")
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL Unspecified)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For building against the libraries.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libcsv-dev, libexpat1-dev, libfmt-dev, libhwy-dev, libpugixml-dev, librecast-dev, libutf8proc-dev, libuv1-dev, \
zlib1g-dev")
include(CPack)
