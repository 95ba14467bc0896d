// hyperfine's CSV has a row for each command and no runs. It is known only so that it can be refused.
#include "runners/formats/samples/common/benchmark_names.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

bool is_hyperfine_csv(const SampleContent& content) {
  const CsvTable* table = content.table();
  if (table == nullptr || !table->column("command")) return false;
  // hyperfine 2 puts the metric's name first.
  const bool has_summaries =
      (table->column("mean") && table->column("stddev")) || table->column("time_wall_clock_mean");
  return has_summaries && !summaries_are_runs(content, [](std::string_view heading) {
           return heading == "command" || heading.starts_with("parameter_");
         });
}

SampleSet refuse_hyperfine_csv(const SampleContent& /*content*/, const SampleInput& input) {
  input.complain(
      "", "hyperfine's CSV has only a summary of each command, and no samples; run hyperfine with --export-json");
  return {};
}

}  // namespace

SampleFormat hyperfine_csv_format() {
  return {is_hyperfine_csv, refuse_hyperfine_csv};
}

}  // namespace lodbench::runner
