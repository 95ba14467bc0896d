lodbench_library(lodbench_market
  grounds.cpp
  info.cpp
  ladder_policies.cpp
  levels.cpp
  meter.cpp
  people.cpp
  prepare.cpp
  simulation.cpp
  tour.cpp
  trading_policy.cpp)
target_link_libraries(lodbench_market PUBLIC lodbench_common PRIVATE lodbench_support lodbench_text fmt::fmt)
