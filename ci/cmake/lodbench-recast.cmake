# Defines lodbench::recast if Recast and Detour are found, for the build and for an installation. Debian's have no CMake
# package. An engine with its own copy of them defines this target first.
if(NOT TARGET lodbench::recast)
  find_path(LODBENCH_RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
  find_library(LODBENCH_RECAST_LIBRARY Recast)
  find_library(LODBENCH_DETOUR_LIBRARY Detour)
  if(LODBENCH_RECAST_INCLUDE_DIR AND LODBENCH_RECAST_LIBRARY AND LODBENCH_DETOUR_LIBRARY)
    add_library(lodbench::recast INTERFACE IMPORTED)
    set_target_properties(lodbench::recast PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${LODBENCH_RECAST_INCLUDE_DIR}"
      INTERFACE_LINK_LIBRARIES "${LODBENCH_RECAST_LIBRARY};${LODBENCH_DETOUR_LIBRARY}")
  endif()
endif()
set(lodbench_RECAST_MISSING "lodbench::navigation needs Recast and Detour; on Debian, install librecast-dev")
