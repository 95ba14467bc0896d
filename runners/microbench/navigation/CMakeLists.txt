find_library(LODBENCH_DETOUR_CROWD_LIBRARY DetourCrowd)
if(LODBENCH_DETOUR_CROWD_LIBRARY)
  lodbench_benchmark(lodbench-beside-detour beside_detour.cpp journeys.cpp walkers.cpp)
  target_link_libraries(lodbench-beside-detour PRIVATE lodbench_navigation lodbench_runner lodbench_support fmt::fmt
                        ${LODBENCH_DETOUR_CROWD_LIBRARY})
endif()
