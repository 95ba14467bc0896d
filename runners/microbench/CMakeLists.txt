find_package(benchmark 1.7 REQUIRED)

function(lodbench_benchmark target)
  add_executable(${target} ${ARGN})
  lodbench_strict_target(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

lodbench_benchmark(lodbench-microbench event_queue.cpp kernels.cpp learner.cpp scenarios.cpp traffic.cpp)
target_link_libraries(lodbench-microbench PRIVATE lodbench_runner lodbench_scenarios lodbench_stats lodbench_traffic
                      benchmark::benchmark_main)

lodbench_library(lodbench_crowd_race crowd/race.cpp crowd/scenes.cpp)
target_link_libraries(lodbench_crowd_race PUBLIC lodbench_lod PRIVATE lodbench_runner lodbench_support fmt::fmt hwy::hwy)
lodbench_benchmark(lodbench-crowd-scaling crowd/scaling.cpp)
target_link_libraries(lodbench-crowd-scaling PRIVATE lodbench_crowd_race)

lodbench_benchmark(lodbench-trader-speed trader.cpp)
target_link_libraries(lodbench-trader-speed PRIVATE lodbench_market lodbench_runner lodbench_support fmt::fmt)

# A peer is compared only where it is already installed. Each has a program of its own, as two share a namespace.
foreach(peer RVO RVO3D HRVO)
  find_package(${peer} QUIET CONFIG)
  if(${peer}_FOUND)
    string(TOLOWER ${peer} name)
    lodbench_benchmark(lodbench-beside-${name} crowd/beside_${name}.cpp)
    target_link_libraries(lodbench-beside-${name} PRIVATE lodbench_crowd_race ${peer}::${peer})
  endif()
endforeach()

find_path(LODBENCH_NANOFLANN_INCLUDE_DIR nanoflann.hpp)
if(LODBENCH_NANOFLANN_INCLUDE_DIR)
  lodbench_benchmark(lodbench-beside-nanoflann interest/beside_peers.cpp)
  target_include_directories(lodbench-beside-nanoflann SYSTEM PRIVATE ${LODBENCH_NANOFLANN_INCLUDE_DIR})
  # Both peers are headers, and are compiled here at their best.
  target_compile_options(lodbench-beside-nanoflann PRIVATE -march=native)
  target_compile_definitions(lodbench-beside-nanoflann PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
  target_link_libraries(lodbench-beside-nanoflann PRIVATE lodbench_interest lodbench_runner Boost::headers fmt::fmt)
endif()
