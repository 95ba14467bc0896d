lodbench_library(lodbench_common
  allocators.cpp
  obstacles.cpp
  points.cpp
  summary_rows.cpp
  table_file.cpp
  viewers.cpp)
target_link_libraries(lodbench_common
  PUBLIC lodbench_experiment lodbench_lod lodbench_support
  PRIVATE lodbench_text fmt::fmt)
