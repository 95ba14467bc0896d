lodbench_library(lodbench_interest
  distributed/cluster.cpp
  distributed/discovery.cpp
  distributed/server.cpp
  info.cpp
  meter.cpp
  methods.cpp
  objects.cpp
  prepare.cpp
  simulation.cpp
  stage.cpp)
target_link_libraries(lodbench_interest PUBLIC lodbench_common PRIVATE lodbench_text fmt::fmt)

if(MPI_CXX_FOUND)
  add_executable(lodbench-interest-mpi mpi/main.cpp)
  lodbench_strict_target(lodbench-interest-mpi)
  target_link_libraries(lodbench-interest-mpi PRIVATE lodbench_interest lodbench_runner MPI::MPI_CXX)
  set_target_properties(lodbench-interest-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
