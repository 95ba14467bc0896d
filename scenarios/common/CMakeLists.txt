lodbench_library(lodbench_common
  allocators.cpp
  obstacles.cpp
  points.cpp
  record_tables.cpp
  table_file.cpp
  viewers.cpp)
target_link_libraries(lodbench_common
  PUBLIC lodbench_experiment lodbench_lod lodbench_support
  PRIVATE lodbench_text fmt::fmt)
