lodbench_library(lodbench_runner
  baseline/baseline.cpp
  baseline/checks.cpp
  baseline/world.cpp
  cli/accept_command.cpp
  cli/authoring_commands.cpp
  cli/baselines.cpp
  cli/command_line.cpp
  cli/compare_command.cpp
  cli/conclude.cpp
  cli/run_command.cpp
  cli/sample_options.cpp
  cli/selfcheck_command.cpp
  cli/session.cpp
  cli/trace_command.cpp
  cli/tune_command.cpp
  compare/match.cpp
  config/config.cpp
  config/conform.cpp
  config/declarations.cpp
  config/json_files.cpp
  config/paths.cpp
  config/read_config.cpp
  config/read_gates.cpp
  config/schema.cpp
  config/sweep.cpp
  execute/context.cpp
  execute/external/child_report.cpp
  execute/external/command.cpp
  execute/external/external.cpp
  execute/external/info.cpp
  execute/external/placeholders.cpp
  execute/external/shared_file.cpp
  execute/fidelity_pass.cpp
  execute/parallel.cpp
  execute/plan.cpp
  execute/remembering.cpp
  execute/run_plan.cpp
  execute/scenario_source.cpp
  execute/timing_pass.cpp
  gate/judge.cpp
  gate/measure.cpp
  json/read.cpp
  json/write.cpp
  platform/process.cpp
  platform/system.cpp
  report/columns.cpp
  report/console.cpp
  report/junit.cpp
  report/logs.cpp
  report/markdown.cpp
  report/output_folder.cpp
  report/phrases.cpp
  report/progress_display.cpp
  report/samples_csv.cpp
  report/tuning.cpp
  results/gate.cpp
  results/result.cpp
  results/result_json.cpp
  results/result_read.cpp
  results/stored.cpp
  samples/benchmark_tools.cpp
  samples/csv_samples.cpp
  samples/json_runs.cpp
  samples/sample_set.cpp
  selfcheck/findings.cpp
  selfcheck/rehearsal.cpp
  tune/outcome.cpp
  tune/search.cpp)
add_library(lodbench::runner ALIAS lodbench_runner)
target_link_libraries(lodbench_runner
  PUBLIC lodbench_experiment
  PRIVATE lodbench_stats lodbench_support lodbench_text fmt::fmt hwy::hwy OpenMP::OpenMP_CXX pugixml::pugixml
          $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_property(SOURCE execute/context.cpp PROPERTY COMPILE_DEFINITIONS
  LODBENCH_VERSION="${PROJECT_VERSION}"
  LODBENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  LODBENCH_BUILD_TYPE="$<CONFIG>")

add_executable(lodbench cli/main.cpp)
lodbench_strict_target(lodbench)
target_link_libraries(lodbench PRIVATE lodbench_runner lodbench_scenarios)
set_target_properties(lodbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(LODBENCH_MICROBENCH)
  add_subdirectory(microbench)
endif()
