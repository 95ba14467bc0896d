lodbench_library(lodbench_visibility
  finders.cpp
  simulation.cpp
  swarm.cpp
  visibility.cpp)
target_link_libraries(lodbench_visibility PUBLIC lodbench_common PRIVATE lodbench_text fmt::fmt)
