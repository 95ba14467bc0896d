lodbench_library(lodbench_support
  support/event_queue.cpp
  support/portable_math.cpp)

lodbench_library(lodbench_lod
  src/avoidance/cones.cpp
  src/avoidance/crowd.cpp
  src/avoidance/crowd_step.cpp
  src/avoidance/decide.cpp
  src/avoidance/linear_program.cpp
  src/avoidance/move.cpp
  src/avoidance/neighbors.cpp
  src/avoidance/packet_tree.cpp
  src/avoidance/simd/decide_packets.cpp
  src/avoidance/spatial_order.cpp
  src/avoidance/walls.cpp
  src/interest/brute_force.cpp
  src/interest/cuts.cpp
  src/interest/object_tree.cpp
  src/interest/object_tree_edits.cpp
  src/interest/packed_find.cpp
  src/interest/packed_forest.cpp
  src/interest/size_classes.cpp
  src/interest/solid_angle.cpp
  src/interest/standing_interest.cpp
  src/navigation/obstacles.cpp
  src/navigation/sight_lines.cpp
  src/navigation/waypoints.cpp
  src/policy/detail_level.cpp
  src/policy/update_schedule.cpp
  src/spatial/kd_order.cpp
  src/trader/detail_menu.cpp
  src/trader/improved_trader.cpp
  src/trader/item_allocator.cpp
  src/trader/lookout.cpp
  src/trader/near_ties.cpp
  src/trader/offers.cpp
  src/trader/perception.cpp
  src/trader/price_allocator.cpp
  src/trader/price_simplex.cpp
  src/trader/price_sweep.cpp
  src/trader/return_factor.cpp
  src/trader/rounds.cpp
  src/trader/solutions.cpp
  src/trader/trader.cpp
  src/visibility/cell_grid.cpp
  src/visibility/cell_tracker.cpp)
target_include_directories(lodbench_lod PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(lodbench_lod PRIVATE lodbench_support hwy::hwy)
add_library(lodbench::lod ALIAS lodbench_lod)
# Engines often build without exceptions. RTTI is not used either, but stays on for callers who use it on its classes.
target_compile_options(lodbench_lod PRIVATE -fno-exceptions)
# An engine's plug-in is a shared library. The option lets the compiler go on inlining in such code.
foreach(library lodbench_lod lodbench_support)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${library} PRIVATE -fno-semantic-interposition)
endforeach()

if(LODBENCH_LOD_ONLY)
  return()
endif()

target_include_directories(lodbench_support SYSTEM PUBLIC $<BUILD_INTERFACE:${LODBENCH_RANDOM123_INCLUDE_DIR}>)

lodbench_library(lodbench_experiment
  src/experiment/parameter.cpp
  src/experiment/problems.cpp
  src/experiment/value.cpp)
target_include_directories(lodbench_experiment PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
add_library(lodbench::experiment ALIAS lodbench_experiment)

lodbench_library(lodbench_stats
  src/stats/binning.cpp
  src/stats/describe.cpp
  src/stats/distributions.cpp
  src/stats/equivalence.cpp
  src/stats/fieller.cpp
  src/stats/holm.cpp
  src/stats/learner.cpp
  src/stats/sign_test.cpp
  src/stats/steps.cpp
  src/stats/t_test.cpp
  src/stats/tree.cpp)
target_link_libraries(lodbench_stats PRIVATE lodbench_support $<BUILD_INTERFACE:Boost::headers>)

lodbench_library(lodbench_text
  support/text/csv_rows.cpp
  support/text/encoding.cpp
  support/text/file.cpp
  support/text/numbers.cpp
  support/text/quantity.cpp
  support/text/summary_rows.cpp
  support/text/table.cpp
  support/text/words.cpp)
target_link_libraries(lodbench_text PUBLIC lodbench_experiment PRIVATE fmt::fmt Iconv::Iconv lodbench::csv lodbench::utf8proc)
