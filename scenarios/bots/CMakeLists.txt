lodbench_library(lodbench_bots
  bots.cpp
  delays.cpp
  full.cpp
  ledger.cpp
  maps.cpp
  proxy.cpp
  read_land.cpp
  simulation.cpp
  tile_map.cpp)
target_link_libraries(lodbench_bots PUBLIC lodbench_common PRIVATE lodbench_text fmt::fmt)
