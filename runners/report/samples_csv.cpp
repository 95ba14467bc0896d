#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/support/text/encoding.hpp"
#include "core/support/text/numbers.hpp"
#include "core/support/text/table.hpp"
#include "runners/report/formats.hpp"

namespace lodbench::runner {
namespace {

std::string cell(std::string_view given) {
  std::string text = printable(given, true);
  // A spreadsheet would run it as a formula. The reader of tables takes the mark off again.
  if (looks_like_formula(text)) text.insert(0, "'");
  if (text.find_first_of(",;\"\n") == std::string::npos) return text;
  return '"' + joined(split(text, '"'), "\"\"") + '"';
}

}  // namespace

std::string to_samples_csv(const Result& result) {
  std::string out = "experiment,variant,seed,metric,value\n";
  for (const Experiment& experiment : result.experiments) {
    for (const VariantSamples& variant : experiment.samples.variants) {
      const std::string start = cell(experiment.setup.label) + ',' + cell(variant.name);
      for (const Series& series : variant.metrics) {
        const std::string metric = cell(series.name);
        for (std::size_t run = 0; run < series.values.size(); ++run) {
          const std::string seed =
              experiment.samples.seeds.empty() ? "" : fmt::to_string(experiment.samples.seeds[run]);
          fmt::format_to(std::back_inserter(out), "{},{},{},{}\n", start, seed, metric, exact_text(series.values[run]));
        }
      }
    }
  }
  return out;
}

void write_records_csv(const RecordTable& table, std::ostream& out) {
  Words cells = names_of(table.columns);
  std::ranges::transform(cells, cells.begin(), cell);
  out << joined(cells, ",") << '\n';
  for (std::size_t row = 0; row < table.rows() && out; ++row) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const RecordColumn& column = table.columns[i];
      const double value = column.values.at(row);
      cells[i].clear();
      if (!std::isnan(value))
        cells[i] = column.is_text() ? cell(column.labels.at(static_cast<std::size_t>(value))) : exact_text(value);
    }
    out << joined(cells, ",") << '\n';
  }
}

}  // namespace lodbench::runner
