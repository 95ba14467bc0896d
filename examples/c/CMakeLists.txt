cmake_minimum_required(VERSION 3.22)
project(hall C)

if(NOT TARGET lodbench::c)
  find_package(lodbench REQUIRED COMPONENTS c)
endif()

add_executable(hall hall.c)
set_target_properties(hall PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(hall PRIVATE lodbench::c)
