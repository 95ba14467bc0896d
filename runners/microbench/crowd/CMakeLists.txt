lodbench_library(lodbench_crowd_race race.cpp scenes.cpp)
target_link_libraries(lodbench_crowd_race PUBLIC lodbench_lod PRIVATE lodbench_runner lodbench_support fmt::fmt hwy::hwy)
lodbench_benchmark(lodbench-crowd-scaling scaling.cpp)
target_link_libraries(lodbench-crowd-scaling PRIVATE lodbench_crowd_race)

# A peer is compared only where it is already installed. Each has a program of its own, as two share a namespace.
foreach(peer RVO RVO3D HRVO)
  find_package(${peer} QUIET CONFIG)
  if(${peer}_FOUND)
    string(TOLOWER ${peer} name)
    lodbench_benchmark(lodbench-beside-${name} beside_${name}.cpp)
    target_link_libraries(lodbench-beside-${name} PRIVATE lodbench_crowd_race ${peer}::${peer})
  endif()
endforeach()
