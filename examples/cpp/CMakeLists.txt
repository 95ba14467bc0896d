cmake_minimum_required(VERSION 3.22)
project(fountain CXX)

if(LODBENCH_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(lodbench GIT_REPOSITORY ${LODBENCH_GIT_URL} GIT_TAG ${LODBENCH_GIT_TAG})
  FetchContent_MakeAvailable(lodbench)
elseif(NOT TARGET lodbench::runner)
  find_package(lodbench REQUIRED)
endif()

add_executable(fountain fountain.cpp)
target_link_libraries(fountain PRIVATE lodbench::runner)

enable_testing()
lodbench_add_gate(gate.fountain.passes PROGRAM fountain CONFIG fountain.json ARGS --no-timing)
lodbench_add_gate(control.fountain.fails PROGRAM fountain CONFIG fountain.json MUST_FAIL ARGS --no-timing --set step_s=0.1)
lodbench_add_gate(gate.shipped.passes CONFIG ${lodbench_CONFIGS_DIR}/gates/allocation.json ARGS --no-timing)
