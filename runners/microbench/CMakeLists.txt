find_package(benchmark 1.7 REQUIRED)

function(lodbench_benchmark target)
  add_executable(${target} ${ARGN})
  lodbench_strict_target(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

file(GLOB kernels CONFIGURE_DEPENDS *.cpp)
lodbench_benchmark(lodbench-microbench ${kernels})
target_link_libraries(lodbench-microbench PRIVATE lodbench_runner lodbench_scenarios lodbench_stats lodbench_traffic
                      benchmark::benchmark_main hwy::hwy)

add_subdirectory(bindings)
add_subdirectory(crowd)
add_subdirectory(navigation)
add_subdirectory(trader)

find_path(LODBENCH_NANOFLANN_INCLUDE_DIR nanoflann.hpp)
if(LODBENCH_NANOFLANN_INCLUDE_DIR)
  lodbench_benchmark(lodbench-beside-nanoflann interest/beside_peers.cpp)
  target_include_directories(lodbench-beside-nanoflann SYSTEM PRIVATE ${LODBENCH_NANOFLANN_INCLUDE_DIR})
  # Both peers are headers, and are compiled here at their best.
  target_compile_options(lodbench-beside-nanoflann PRIVATE -march=native)
  target_compile_definitions(lodbench-beside-nanoflann PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
  target_link_libraries(lodbench-beside-nanoflann PRIVATE lodbench_interest lodbench_runner Boost::headers fmt::fmt)
endif()
