add_subdirectory(common)
add_subdirectory(bots)
add_subdirectory(crowd)
add_subdirectory(interest)
add_subdirectory(traffic)
add_subdirectory(visibility)

lodbench_library(lodbench_scenarios built_in.cpp)
target_link_libraries(lodbench_scenarios PUBLIC lodbench_experiment
  PRIVATE lodbench_bots lodbench_crowd lodbench_interest lodbench_traffic lodbench_visibility)
