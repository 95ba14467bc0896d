lodbench_benchmark(lodbench-trader-speed allocators.cpp milliseconds.cpp populations.cpp speed.cpp)
target_link_libraries(lodbench-trader-speed PRIVATE lodbench_market lodbench_runner lodbench_stats lodbench_support fmt::fmt)
