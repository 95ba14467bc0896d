cmake_minimum_required(VERSION 3.22)
project(engine CXX)

add_compile_options(-fno-exceptions -fno-rtti)

if(LODBENCH_GIT_URL)
  include(FetchContent)
  set(LODBENCH_LOD_ONLY ON)
  FetchContent_Declare(lodbench GIT_REPOSITORY ${LODBENCH_GIT_URL} GIT_TAG ${LODBENCH_GIT_TAG})
  FetchContent_MakeAvailable(lodbench)
elseif(NOT TARGET lodbench::lod)
  find_package(lodbench REQUIRED COMPONENTS lod)
endif()

add_executable(engine engine.cpp)
target_link_libraries(engine PRIVATE lodbench::lod)
