# Defines lodbench::uv if libuv is found, for the build and for an installation. Debian's libuv has no CMake package.
if(WIN32)
  # There lodbench calls the system itself.
  if(NOT TARGET lodbench::uv)
    add_library(lodbench::uv INTERFACE IMPORTED)
  endif()
  return()
endif()

find_path(LODBENCH_UV_INCLUDE_DIR uv.h)
find_library(LODBENCH_UV_LIBRARY NAMES uv uv_a NAMES_PER_DIR)
find_package(Threads QUIET)

if(NOT LODBENCH_UV_INCLUDE_DIR OR NOT LODBENCH_UV_LIBRARY)
  set(lodbench_NOT_FOUND_MESSAGE "lodbench needs libuv 1.41 or later; on Debian, install libuv1-dev")
elseif(NOT TARGET lodbench::uv)
  add_library(lodbench::uv UNKNOWN IMPORTED)
  set_target_properties(lodbench::uv PROPERTIES
    IMPORTED_LOCATION "${LODBENCH_UV_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${LODBENCH_UV_INCLUDE_DIR}"
    INTERFACE_LINK_LIBRARIES "Threads::Threads;${CMAKE_DL_LIBS}")
endif()
