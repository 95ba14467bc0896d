lodbench_library(lodbench_experiment
  src/experiment/parameter.cpp
  src/experiment/problems.cpp
  src/experiment/value.cpp)
target_include_directories(lodbench_experiment PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
add_library(lodbench::experiment ALIAS lodbench_experiment)

lodbench_library(lodbench_stats
  src/stats/describe.cpp
  src/stats/distributions.cpp
  src/stats/equivalence.cpp
  src/stats/fieller.cpp
  src/stats/holm.cpp
  src/stats/sign_test.cpp
  src/stats/t_test.cpp)
target_link_libraries(lodbench_stats PRIVATE $<BUILD_INTERFACE:Boost::headers>)

lodbench_library(lodbench_support
  support/event_queue.cpp
  support/portable_math.cpp)
target_include_directories(lodbench_support SYSTEM PUBLIC $<BUILD_INTERFACE:${LODBENCH_RANDOM123_INCLUDE_DIR}>)

lodbench_library(lodbench_text
  support/text/encoding.cpp
  support/text/numbers.cpp
  support/text/quantity.cpp
  support/text/table.cpp
  support/text/words.cpp)
target_link_libraries(lodbench_text PUBLIC lodbench_experiment PRIVATE fmt::fmt)
