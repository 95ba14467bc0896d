# Everything comes from the system's packages; ci/setup names them.

# A static program cannot link a shared library, and CMake would find OpenMP's first.
if(CMAKE_EXE_LINKER_FLAGS MATCHES "(^| )-static( |$)")
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()

find_package(hwy 1.0 REQUIRED)
set(lodbench_has_navigation OFF)
if(LODBENCH_NAVIGATION OR NOT LODBENCH_LOD_ONLY)
  set(lodbench_has_navigation ON)
  include(${CMAKE_CURRENT_LIST_DIR}/lodbench-recast.cmake)
  if(NOT TARGET lodbench::recast)
    message(FATAL_ERROR "${lodbench_RECAST_MISSING}")
  endif()
endif()
if(LODBENCH_LOD_ONLY)
  return()
endif()

# Boost's headers alone are needed, and where they are packaged alone they have no CMake package.
if(POLICY CMP0167)
  cmake_policy(SET CMP0167 OLD)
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
