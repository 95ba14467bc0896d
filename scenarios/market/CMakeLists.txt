lodbench_library(lodbench_market
  grounds.cpp
  info.cpp
  ladder.cpp
  ladder_policies.cpp
  meter.cpp
  people.cpp
  prepare.cpp
  simulation.cpp
  skeleton.cpp
  survey_policy.cpp
  terms.cpp
  tour.cpp
  trading_policy.cpp
  work.cpp)
target_link_libraries(lodbench_market PUBLIC lodbench_common PRIVATE lodbench_support lodbench_text fmt::fmt)
