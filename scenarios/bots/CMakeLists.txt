lodbench_library(lodbench_bots
  bots.cpp
  delays.cpp
  full.cpp
  hand_over.cpp
  ledger.cpp
  maps.cpp
  moving_ai.cpp
  proxy.cpp
  read_land.cpp
  routes.cpp
  simulation.cpp
  tile_map.cpp
  view.cpp)
target_link_libraries(lodbench_bots PUBLIC lodbench_common PRIVATE lodbench_text fmt::fmt)
