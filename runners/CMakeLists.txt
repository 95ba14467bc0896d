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
  cli/history_commands.cpp
  cli/judged_run.cpp
  cli/merge_command.cpp
  cli/report_command.cpp
  cli/run_command.cpp
  cli/sample_options.cpp
  cli/selfcheck_command.cpp
  cli/session.cpp
  cli/trace_command.cpp
  cli/tune_command.cpp
  compare/gates.cpp
  compare/match.cpp
  config/config.cpp
  config/conform.cpp
  config/declarations.cpp
  config/json_files.cpp
  config/overrides.cpp
  config/paths.cpp
  config/read_config.cpp
  config/read_gates.cpp
  config/runnable.cpp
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
  execute/recording.cpp
  execute/remembering.cpp
  execute/run_plan.cpp
  execute/scenario_source.cpp
  execute/timing_pass.cpp
  gate/judge.cpp
  gate/measure.cpp
  gate/scaling.cpp
  history/history.cpp
  journal/header.cpp
  journal/journal.cpp
  journal/merge.cpp
  json/read.cpp
  json/write.cpp
  platform/append_file.cpp
  platform/memory.cpp
  platform/process.cpp
  platform/system.cpp
  report/charts/canvas.cpp
  report/charts/gauges.cpp
  report/charts/plot.cpp
  report/charts/scale.cpp
  report/charts/segment_map.cpp
  report/charts/strips.cpp
  report/columns.cpp
  report/console.cpp
  report/cost_phrases.cpp
  report/history_report.cpp
  report/junit.cpp
  report/logs.cpp
  report/markdown.cpp
  report/output_folder.cpp
  report/page/check_gauges.cpp
  report/page/experiment_charts.cpp
  report/page/figure_charts.cpp
  report/page/page.cpp
  report/page/run_page.cpp
  report/page/sweep_charts.cpp
  report/phrases.cpp
  report/progress_display.cpp
  report/samples_csv.cpp
  report/tuning.cpp
  results/gate.cpp
  results/replay.cpp
  results/result.cpp
  results/result_json.cpp
  results/result_read.cpp
  results/stored.cpp
  results/sweep_lines.cpp
  samples/benchmark_tools.cpp
  samples/csv_samples.cpp
  samples/json_runs.cpp
  samples/sample_set.cpp
  selfcheck/findings.cpp
  selfcheck/rehearsal.cpp
  tune/outcome.cpp
  tune/search.cpp
  tune/tuned_config.cpp)
add_library(lodbench::runner ALIAS lodbench_runner)
target_link_libraries(lodbench_runner
  PUBLIC lodbench_experiment
  PRIVATE lodbench_stats lodbench_support lodbench_text fmt::fmt hwy::hwy OpenMP::OpenMP_CXX pugixml::pugixml
          $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_property(SOURCE execute/context.cpp PROPERTY COMPILE_DEFINITIONS
  LODBENCH_VERSION="${PROJECT_VERSION}"
  LODBENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  LODBENCH_BUILD_TYPE="$<CONFIG>")

# The page's styles and its player are real files, and are compiled in.
foreach(asset chart.css page.css replay.js)
  string(MAKE_C_IDENTIFIER ${asset} name)
  file(READ report/page/${asset} ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/${asset})
endforeach()
configure_file(report/page/assets.hpp.in generated/assets.hpp @ONLY)
set_property(SOURCE report/page/page.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_executable(lodbench cli/main.cpp)
lodbench_strict_target(lodbench)
target_link_libraries(lodbench PRIVATE lodbench_runner lodbench_scenarios)
set_target_properties(lodbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(lodbench::lodbench ALIAS lodbench)

if(MPI_CXX_FOUND)
  add_executable(lodbench-mpi mpi/main.cpp)
  lodbench_strict_target(lodbench-mpi)
  target_link_libraries(lodbench-mpi PRIVATE lodbench_runner lodbench_scenarios MPI::MPI_CXX)
  set_target_properties(lodbench-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

if(LODBENCH_MICROBENCH)
  add_subdirectory(microbench)
endif()
