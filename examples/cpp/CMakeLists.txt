cmake_minimum_required(VERSION 3.25)
project(fountain CXX)

if(NOT TARGET lodbench::runner)
  find_package(lodbench REQUIRED)
endif()

add_executable(fountain fountain.cpp)
target_link_libraries(fountain PRIVATE lodbench::runner)
