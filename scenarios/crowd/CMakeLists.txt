lodbench_library(lodbench_crowd
  cell_table.cpp
  info.cpp
  layout/kinds.cpp
  layout/layouts.cpp
  layout/own_agents.cpp
  layout/warnings.cpp
  measure/logbook.cpp
  measure/meter.cpp
  measure/overlaps.cpp
  methods/density.cpp
  methods/every_frame.cpp
  methods/update_rate.cpp
  population.cpp
  prepare.cpp
  simulation.cpp)
target_link_libraries(lodbench_crowd PUBLIC lodbench_common PRIVATE lodbench_text fmt::fmt)
