find_package(GTest REQUIRED)
include(GoogleTest)

set(LODBENCH_REFERENCE_DIR ${PROJECT_SOURCE_DIR}/../shared/reference CACHE PATH
    "Answers from independent tools. Tests that need them are skipped where it is absent")

add_executable(lodbench-tests
  allocation/scenario_test.cpp
  architecture_test.cpp
  bots/scenario_test.cpp
  core/event_queue_test.cpp
  core/stats_reference_test.cpp
  core/stats_test.cpp
  crowd/reference_test.cpp
  crowd/scenario_test.cpp
  examples/examples_test.cpp
  helpers/allocations.cpp
  helpers/product.cpp
  helpers/toy_scenario.cpp
  interest/scenario_test.cpp
  lod/allocator_test.cpp
  lod/avoidance_test.cpp
  lod/cells_test.cpp
  lod/interest_test.cpp
  lod/kernels_test.cpp
  lod/navigation_test.cpp
  lod/trader_test.cpp
  lod/update_rate_test.cpp
  market/scenario_test.cpp
  runners/authoring_test.cpp
  runners/baseline_test.cpp
  runners/compare_test.cpp
  runners/config_test.cpp
  runners/error_rates_test.cpp
  runners/external_test.cpp
  runners/judge_test.cpp
  runners/report_test.cpp
  runners/run_test.cpp
  runners/table_test.cpp
  runners/text_test.cpp
  runners/tune_test.cpp
  traffic/city_helpers.cpp
  traffic/clean_up_test.cpp
  traffic/driving_test.cpp
  traffic/formats_test.cpp
  traffic/gmns_test.cpp
  traffic/methods_test.cpp
  traffic/viewer_test.cpp
  visibility/scenario_test.cpp)
lodbench_target(lodbench-tests)
target_compile_options(lodbench-tests PRIVATE -O1 -Wno-missing-field-initializers)
target_link_libraries(lodbench-tests PRIVATE
  lodbench_lod lodbench_runner lodbench_scenarios lodbench_stats lodbench_text lodbench_traffic
  BZip2::BZip2 fmt::fmt GTest::gmock_main hwy::hwy pugixml::pugixml ZLIB::ZLIB)
set_property(SOURCE helpers/product.cpp PROPERTY COMPILE_DEFINITIONS
  LODBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LODBENCH_REFERENCE_DIR="${LODBENCH_REFERENCE_DIR}")

gtest_discover_tests(lodbench-tests TEST_FILTER "-*Reference.*")
gtest_discover_tests(lodbench-tests TEST_FILTER "*Reference.*" PROPERTIES LABELS reference)

# Runs the program, and passes if it exits with `code`.
function(add_program_test name code)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND sh -c "\"$@\"; test $? -eq ${code}" sh $<TARGET_FILE:lodbench> ${ARGN})
  set_tests_properties(${name} PROPERTIES PROCESSORS 2)
endfunction()

foreach(folder gates controls)
  file(GLOB configs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/${folder}/*.json)
  foreach(config ${configs})
    get_filename_component(name ${config} NAME_WE)
    set(run run ${config} --no-timing --out ${CMAKE_CURRENT_BINARY_DIR}/runs/${name})
    if(folder STREQUAL gates)
      add_program_test(gate.${name}.passes 0 ${run})
    else()
      add_program_test(control.${name}.fails 1 ${run})
    endif()
  endforeach()
endforeach()
add_program_test(gate.quickstart.passes 0 run configs/quickstart.json --no-timing --out ${CMAKE_CURRENT_BINARY_DIR}/runs/quickstart)
add_program_test(configs.others.are_valid 0 validate configs/nightly configs/papers configs/tuning)
add_test(NAME Examples.AScenarioBuildsAgainstTheInstalledHeaders
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples/installed_scenario ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
if(TARGET lodbench-interest-mpi)
  add_test(NAME Interest.SpaceServersAreExactOnOneToFourRanks
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/interest/on_mpi_ranks ${MPIEXEC_EXECUTABLE} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(Interest.SpaceServersAreExactOnOneToFourRanks PROPERTIES PROCESSORS 2)
endif()
