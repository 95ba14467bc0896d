# Everything comes from the system's packages; ci/setup names them.

find_package(hwy 1.0 REQUIRED)
if(LODBENCH_LOD_ONLY)
  return()
endif()

find_package(Boost 1.74 REQUIRED)
find_package(BZip2 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenMP REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/lodbench-text-libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/lodbench-libuv.cmake)
if(NOT TARGET lodbench::uv)
  message(FATAL_ERROR "${lodbench_NOT_FOUND_MESSAGE}")
endif()

# These two are headers without a CMake package.
find_path(LODBENCH_OSMIUM_INCLUDE_DIR osmium/version.hpp REQUIRED)
find_path(LODBENCH_RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

if(LODBENCH_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
