#include "runners/gates/explain/pooled_rows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/support/text/numbers.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/model/records/columns.hpp"
#include "runners/model/records/context_rows.hpp"

namespace lodbench::runner {
namespace {

/// More would cost time, and show little more.
constexpr std::size_t most_pooled_runs = 128;
constexpr std::size_t most_pooled_columns = 24;

class RowPool {
 public:
  explicit RowPool(const std::vector<const RecordTable*>& tables) {
    // A column of names reads as numbers in a run where they all happen to be digits.
    for (const RecordTable* table : tables) {
      for (const RecordColumn& column : std::span(table->columns).subspan(1)) {
        if (find_named(rows_.columns, column.name) == nullptr && rows_.columns.size() < most_pooled_columns)
          rows_.columns.push_back({.name = column.name});
        if (column.is_text()) labels_.try_emplace(column.name);
      }
    }
    rows_.noun = tables[0]->columns[0].name;
  }

  void add(const RecordTable& table, std::uint32_t side) {
    const std::vector<double>& weights = table.columns[0].values;
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    const auto run = static_cast<std::uint32_t>(rows_.runs[side]++);
    for (const double weight : weights) rows_.origins.push_back({side, run, weight, weight / total});
    const std::span<const RecordColumn> own = std::span(table.columns).subspan(1);
    for (RecordColumn& pooled : rows_.columns) {
      if (const RecordColumn* column = find_named(own, pooled.name)) {
        for (const double cell : column->values) pooled.values.push_back(pooled_cell(pooled, *column, cell));
      }
      pooled.values.resize(rows_.origins.size(), NAN);
    }
  }

  PooledRows take() && { return std::move(rows_); }

 private:
  double pooled_cell(RecordColumn& pooled, const RecordColumn& own, double cell) {
    if (!std::isfinite(cell)) return NAN;
    const auto labels = labels_.find(pooled.name);
    if (labels == labels_.end()) return cell;
    const auto [entry, is_new] = labels->second.try_emplace(
        own.is_text() ? own.labels[static_cast<std::size_t>(cell)] : exact_text(cell), pooled.labels.size());
    if (is_new) pooled.labels.push_back(entry->first);
    return static_cast<double>(entry->second);
  }

  PooledRows rows_;
  /// For each column of text, the place of each label.
  std::map<std::string, std::map<std::string, std::size_t>> labels_;
};

}  // namespace

const RecordColumn* PooledRows::column(std::string_view name) const {
  for (const std::string& wanted : {lower_case(name), column_in(noun, std::string(name))}) {
    const auto found =
        std::ranges::find(columns, wanted, [](const RecordColumn& column) { return lower_case(column.name); });
    if (found != columns.end()) return &*found;
  }
  return nullptr;
}

RowSet PooledRows::all() const {
  RowSet rows(origins.size());
  std::iota(rows.begin(), rows.end(), 0U);
  return rows;
}

std::array<RowSet, 2> PooledRows::divide(const RowSet& rows, const RowCondition& condition) const {
  const RecordColumn* tested = find_named(columns, condition.column);
  if (tested == nullptr) return {RowSet(), rows};
  std::vector<double> cells;
  for (const Value& value : condition.values) {
    const auto label = std::ranges::find(tested->labels, value.text_or(""));
    cells.push_back(tested->is_text() ? static_cast<double>(label - tested->labels.begin())
                                      : value.optional_number().value_or(NAN));
  }
  std::array<RowSet, 2> parts;
  for (const std::uint32_t row : rows) {
    const double cell = tested->values[row];
    const bool meets =
        cells.empty() ? cell >= condition.min && cell <= condition.max : std::ranges::count(cells, cell) > 0;
    parts[meets ? 0 : 1].push_back(row);
  }
  return parts;
}

RowSet PooledRows::meeting(RowSet rows, const std::vector<RowCondition>& conditions) const {
  for (const RowCondition& condition : conditions) rows = divide(rows, condition)[0];
  return rows;
}

double PooledRows::share_of(const RowSet& rows) const {
  double share = 0;
  for (const std::uint32_t row : rows) share += origins[row].side == 0 ? origins[row].share : 0;
  return share / static_cast<double>(runs[0]);
}

std::optional<PooledRows> pool_rows(const Gate& gate, const Samples& samples) {
  std::vector<const RecordTable*> tables;
  std::vector<std::uint32_t> sides;
  for (const std::uint32_t side : {0U, 1U}) {
    if (side == 1 && !gate.kind->compares) break;
    const VariantSamples* variant = find_named(samples.variants, side == 0 ? gate.variant : gate.against);
    if (variant == nullptr || variant->extracts.empty()) return std::nullopt;
    for (std::size_t run = 0; run < std::min(variant->extracts.size(), most_pooled_runs); ++run) {
      if (tables.emplace_back(context_rows_for(gate, variant->extracts[run])) == nullptr) return std::nullopt;
      sides.push_back(side);
    }
  }
  RowPool pool(tables);
  for (std::size_t i = 0; i < tables.size(); ++i) pool.add(*tables[i], sides[i]);
  PooledRows rows = std::move(pool).take();
  rows.is_paired = !samples.seeds.empty() && rows.runs[0] == rows.runs[1];
  return rows;
}

Value value_of_cell(const RecordColumn& column, double cell) {
  return column.is_text() ? Value(column.labels[static_cast<std::size_t>(cell)]) : Value(cell);
}

}  // namespace lodbench::runner
