// JMH's CSV has a row for each benchmark and no runs. It is known only so that it can be refused.
#include "runners/formats/samples/common/benchmark_names.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

bool is_jmh_csv(const SampleContent& content) {
  const CsvTable* table = content.table();
  return table != nullptr && table->column("benchmark") && table->column("mode") && table->column("samples") &&
         table->column("score") && !summaries_are_runs(content, [](std::string_view heading) {
           return heading == "benchmark" || heading == "mode" || heading == "threads" || heading.starts_with("param: ");
         });
}

SampleSet refuse_jmh_csv(const SampleContent& /*content*/, const SampleInput& input) {
  input.complain("", "JMH's CSV has only a summary of each benchmark, and no samples; run JMH with -rf json");
  return {};
}

}  // namespace

SampleFormat jmh_csv_format() {
  return {is_jmh_csv, refuse_jmh_csv};
}

}  // namespace lodbench::runner
