cmake_minimum_required(VERSION 3.25)
project(lodbench VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Is the cheap simulation still as good as the full one, and how much cheaper is it?")

option(LODBENCH_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LODBENCH_MICROBENCH "Build the kernel benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(LODBENCH_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(ci/cmake/targets.cmake)
include(ci/cmake/dependencies.cmake)

add_subdirectory(core)
add_subdirectory(scenarios)
add_subdirectory(runners)
include(ci/cmake/install.cmake)
if(LODBENCH_TESTS)
  enable_testing()
  add_subdirectory(examples/cpp)
  lodbench_strict_target(fountain)
  add_subdirectory(tests)
endif()
