lodbench_library(lodbench_traffic
  driving/car_block_scalar.cpp
  driving/car_block_simd.cpp
  driving/move_up.cpp
  driving/profile.cpp
  formats/network_file.cpp
  formats/osm.cpp
  formats/osm_extract.cpp
  formats/osm_tags.cpp
  formats/sumo.cpp
  info.cpp
  methods/full.cpp
  methods/no_queues.cpp
  methods/paper_proxy.cpp
  methods/proxy.cpp
  methods/traffic_simulation.cpp
  network/clean_up.cpp
  network/components.cpp
  network/maze.cpp
  network/road_map.cpp
  prepare.cpp
  rules/city.cpp
  rules/journeys.cpp
  rules/lanes.cpp
  rules/start.cpp
  rules/stop_signs.cpp)
target_include_directories(lodbench_traffic SYSTEM PRIVATE ${LODBENCH_OSMIUM_INCLUDE_DIR})
target_link_libraries(lodbench_traffic
  PUBLIC lodbench_experiment lodbench_support
  PRIVATE lodbench_text BZip2::BZip2 EXPAT::EXPAT fmt::fmt hwy::hwy pugixml::pugixml Threads::Threads ZLIB::ZLIB)
