find_package(GTest REQUIRED)
include(GoogleTest)

set(LODBENCH_REFERENCE_DIR ${PROJECT_SOURCE_DIR}/../shared/reference CACHE PATH
    "Answers from independent tools. Tests that need them are skipped where it is absent")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp helpers/*.cpp traffic/*_helpers.cpp)
add_executable(lodbench-tests ${sources})
lodbench_target(lodbench-tests)
target_compile_options(lodbench-tests PRIVATE -O1 -Wno-missing-field-initializers)
target_link_libraries(lodbench-tests PRIVATE
  lodbench_c lodbench_lod lodbench_navigation lodbench_runner lodbench_scenarios lodbench_stats lodbench_text lodbench_traffic
  BZip2::BZip2 fmt::fmt GTest::gmock_main hwy::hwy pugixml::pugixml ZLIB::ZLIB)
set_property(SOURCE helpers/product.cpp PROPERTY COMPILE_DEFINITIONS
  LODBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LODBENCH_REFERENCE_DIR="${LODBENCH_REFERENCE_DIR}")

gtest_discover_tests(lodbench-tests TEST_FILTER "-*Reference.*")
gtest_discover_tests(lodbench-tests TEST_FILTER "*Reference.*" PROPERTIES LABELS reference)

# Without libFuzzer it is only compiled, which keeps it in step with the code.
if(LODBENCH_FUZZ)
  add_executable(lodbench-fuzzer fuzz/fuzzer.cpp fuzz/mutator.cpp)
  target_link_options(lodbench-fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(lodbench-fuzzer OBJECT fuzz/fuzzer.cpp fuzz/mutator.cpp)
endif()
lodbench_target(lodbench-fuzzer)
target_compile_options(lodbench-fuzzer PRIVATE -Wno-missing-field-initializers)
target_link_libraries(lodbench-fuzzer PRIVATE lodbench_runner lodbench_scenarios)

# The sanitizers' presets leave out the tests that are labelled slow.
function(add_slow_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS slow)
endfunction()

file(GLOB gates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/gates/*.json)
file(GLOB controls CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/controls/*.json)
foreach(config ${gates} ${controls} ${PROJECT_SOURCE_DIR}/configs/quickstart.json)
  get_filename_component(name ${config} NAME_WE)
  set(test gate.${name}.passes)
  if(config IN_LIST controls)
    set(test control.${name}.fails MUST_FAIL)
  endif()
  lodbench_add_gate(${test} CONFIG ${config} ARGS --no-timing --no-replay)
  list(GET test 0 name)
  set_tests_properties(${name} PROPERTIES PROCESSORS 2 LABELS slow)
endforeach()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(folders ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
set(others advantages hunts nightly papers tuning)
list(TRANSFORM others PREPEND ${PROJECT_SOURCE_DIR}/configs/)
add_slow_test(configs.others.are_valid lodbench validate ${others})
add_slow_test(Examples.WorkFromAnInstallation ${here}/examples/installed ${folders})
add_slow_test(Python.WheelInstallsOfflineAndWorks ${here}/python/installed_wheel ${PROJECT_BINARY_DIR})
add_slow_test(Pipelines.ActionAndGitLabTemplateGate ${CMAKE_COMMAND} -E env LODBENCH_UNDER_TEST=$<TARGET_FILE:lodbench>
              /usr/bin/python3 -B -m pytest -q -p no:cacheprovider ${here}/pipelines)
add_slow_test(Docs.CommandsRunAndLinksLead python3 -B ${here}/docs/test_docs.py $<TARGET_FILE:lodbench>)
add_slow_test(Page.WorksInChromium python3 -B ${here}/browser/test_pages.py $<TARGET_FILE:lodbench>)
add_slow_test(Shards.KillsArraysAndRanksAgree ${here}/runners/interrupted ${folders}
              $<$<TARGET_EXISTS:lodbench-mpi>:${MPIEXEC_EXECUTABLE}>)
add_slow_test(Surroundings.NamesLocalesAndCapsDoNoHarm ${here}/runners/surroundings $<TARGET_FILE:lodbench>)
if(TARGET lodbench-interest-mpi)
  add_slow_test(Interest.SpaceServersAreExactOnOneToFourRanks ${here}/interest/on_mpi_ranks ${MPIEXEC_EXECUTABLE} ${folders})
  set_tests_properties(Interest.SpaceServersAreExactOnOneToFourRanks PROPERTIES PROCESSORS 2)
endif()
add_test(NAME Cache.KillsAndNeighboursChangeNoSample COMMAND ${here}/runners/shared_cache $<TARGET_FILE:lodbench>)
add_slow_test(RoughUse.NamesKillsAndAFullDiskDoNoHarm python3 -B ${here}/runners/rough_use/test_rough_use.py
              $<TARGET_FILE:lodbench>)
add_test(NAME Bisect.GitFindsTheCommitThatMovedAMetric COMMAND ${here}/runners/bisect $<TARGET_FILE:lodbench>)
add_test(NAME History.ItsBranchKeepsEveryNight COMMAND ${here}/runners/history_branch ${PROJECT_SOURCE_DIR})
add_test(NAME Threads.EveryParallelPathAgreesWithOneThread COMMAND ${here}/runners/parallel_paths $<TARGET_FILE:lodbench>)
add_test(NAME Processes.SignalsLeaveNothingAndRunsTakeTurns COMMAND ${here}/runners/other_processes $<TARGET_FILE:lodbench>)
