lodbench_library(lodbench_support
  support/event_queue.cpp
  support/portable_math.cpp)

set(lod_folders avoidance interest navigation policy spatial trader visibility)
list(TRANSFORM lod_folders REPLACE "(.+)" "src/\\1/*.cpp")
file(GLOB_RECURSE lod_sources CONFIGURE_DEPENDS ${lod_folders})
lodbench_library(lodbench_lod ${lod_sources})
target_include_directories(lodbench_lod PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(lodbench_lod PRIVATE lodbench_support hwy::hwy)
add_library(lodbench::lod ALIAS lodbench_lod)
set(embedded lodbench_lod)

if(lodbench_has_navigation)
  file(GLOB navmesh_sources CONFIGURE_DEPENDS src/navmesh/*.cpp)
  lodbench_library(lodbench_navigation ${navmesh_sources})
  target_link_libraries(lodbench_navigation PUBLIC lodbench_lod lodbench::recast PRIVATE lodbench_support)
  add_library(lodbench::navigation ALIAS lodbench_navigation)
  list(APPEND embedded lodbench_navigation)
endif()

# Engines often build without exceptions. RTTI is not used either, but stays on for callers who use it on its classes.
foreach(library ${embedded})
  lodbench_gnu_options(${library} -fno-exceptions)
endforeach()
# An engine's plug-in is a shared library. The option lets the compiler go on inlining in such code.
foreach(library ${embedded} lodbench_support)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  lodbench_gnu_options(${library} $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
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

file(GLOB stats_sources CONFIGURE_DEPENDS src/stats/*.cpp)
lodbench_library(lodbench_stats ${stats_sources})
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
target_link_libraries(lodbench_text PUBLIC lodbench_experiment PRIVATE fmt::fmt lodbench::csv lodbench::utf8proc)
