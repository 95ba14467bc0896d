// Training the learner of the gate `indistinguishable`, on eight columns of which one is text.
#include "core/src/stats/learner.hpp"

#include <benchmark/benchmark.h>

#include <array>
#include <string>
#include <vector>

#include "core/support/random.hpp"
#include "lodbench/records.hpp"

namespace lodbench {
namespace {

constexpr std::uint32_t learner_runs = 16;
constexpr std::uint32_t learner_columns = 8;

/// In the candidate each number leans on the one before it. That takes many trees to learn, so none is spared.
RecordTable leaning_rows(std::uint32_t run, std::size_t rows, bool is_candidate) {
  RecordTable table{std::vector<RecordColumn>(learner_columns)};
  for (int label = 0; label < 32; ++label) table.columns[0].labels.push_back(std::to_string(label));
  for (std::size_t row = 0; row < rows; ++row) {
    table.columns[0].values.push_back(static_cast<double>(random_bits(run, 0, 0, row) % 32));
    double before = 0.5;
    for (std::uint32_t column = 1; column < learner_columns; ++column) {
      const double own = to_unit_interval(random_bits(run, column, 0, row));
      before = is_candidate ? 0.7 * own + 0.3 * before : own;
      table.columns[column].values.push_back(before);
    }
  }
  return table;
}

void train_learner(benchmark::State& state) {
  std::vector<RecordTable> tables(learner_runs);
  std::array<std::vector<stats::RunCells>, 2> sides;
  for (std::uint32_t run = 0; run < learner_runs; ++run) {
    tables[run] = leaning_rows(run, static_cast<std::size_t>(state.range(0)) / learner_runs, run % 2 == 0);
    stats::RunCells& cells = sides[run % 2].emplace_back();
    for (const RecordColumn& column : tables[run].columns) cells.push_back({column.values, column.labels});
  }
  while (state.KeepRunning()) benchmark::DoNotOptimize(stats::Learner(sides[0], sides[1]).column_shares());
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(train_learner)->Arg(10'000)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lodbench
