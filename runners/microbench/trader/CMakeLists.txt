lodbench_benchmark(lodbench-trader-speed speed.cpp)
target_link_libraries(lodbench-trader-speed PRIVATE lodbench_market lodbench_runner lodbench_support fmt::fmt)
