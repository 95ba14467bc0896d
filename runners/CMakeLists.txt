lodbench_library(lodbench_runner
  cli/authoring_commands.cpp
  cli/command_line.cpp
  cli/conclude.cpp
  cli/run_command.cpp
  cli/session.cpp
  cli/trace_command.cpp
  config/config.cpp
  config/conform.cpp
  config/declarations.cpp
  config/paths.cpp
  config/read_config.cpp
  config/read_gates.cpp
  config/schema.cpp
  config/sweep.cpp
  execute/context.cpp
  execute/fidelity_pass.cpp
  execute/parallel.cpp
  execute/plan.cpp
  execute/run_plan.cpp
  execute/scenario_source.cpp
  execute/timing_pass.cpp
  gate/judge.cpp
  gate/measure.cpp
  platform/system.cpp
  report/columns.cpp
  report/console.cpp
  report/junit.cpp
  report/markdown.cpp
  report/output_folder.cpp
  report/phrases.cpp
  report/progress_display.cpp
  report/samples_csv.cpp
  results/gate.cpp
  results/result.cpp
  results/result_json.cpp
  text/encoding.cpp
  text/json_read.cpp
  text/json_write.cpp
  text/numbers.cpp
  text/words.cpp)
target_link_libraries(lodbench_runner
  PUBLIC lodbench_experiment
  PRIVATE lodbench_stats lodbench_support CLI11::CLI11 fmt::fmt hwy::hwy nlohmann_json::nlohmann_json
          OpenMP::OpenMP_CXX pugixml::pugixml)
set_property(SOURCE execute/context.cpp PROPERTY COMPILE_DEFINITIONS
  LODBENCH_VERSION="${PROJECT_VERSION}"
  LODBENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  LODBENCH_BUILD_TYPE="$<CONFIG>")

add_executable(lodbench cli/main.cpp)
lodbench_strict_target(lodbench)
target_link_libraries(lodbench PRIVATE lodbench_runner lodbench_scenarios)
set_target_properties(lodbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(LODBENCH_MICROBENCH)
  find_package(benchmark 1.7 REQUIRED)
  add_executable(lodbench-microbench microbench/event_queue.cpp microbench/traffic.cpp)
  lodbench_strict_target(lodbench-microbench)
  target_link_libraries(lodbench-microbench PRIVATE lodbench_runner lodbench_traffic benchmark::benchmark_main)
  set_target_properties(lodbench-microbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
