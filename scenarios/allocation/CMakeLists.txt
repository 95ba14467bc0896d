lodbench_library(lodbench_allocation
  allocation.cpp
  problem_file.cpp
  read_entities.cpp
  read_problem.cpp)
target_link_libraries(lodbench_allocation PUBLIC lodbench_common PRIVATE lodbench_text fmt::fmt)
