#include "runners/gates/explain/questions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/numbers.hpp"
#include "runners/model/records/context_rows.hpp"
#include "runners/model/records/reduction.hpp"

namespace lodbench::runner {
namespace {

Question about_mean(const RecordColumn& column, double direction, double level) {
  return {Question::Kind::mean, column.name, column.values, &column, direction, level};
}

Question about_share(const PooledRows& rows) {
  return {.kind = Question::Kind::share, .values = std::vector(rows.origins.size(), 1.0)};
}

Question about_rate(const RecordColumn& column, const Reduction::Condition& condition, double direction) {
  Question question{Question::Kind::rate, fmt::format("{} {} {}", column.name, condition.comparison, condition.text),
                    column.values, &column, direction};
  const auto meets = condition.test_for(column);
  for (double& value : question.values) {
    if (!std::isnan(value)) value = meets(value) ? 1 : 0;
  }
  return question;
}

double reference_quantile(const PooledRows& rows, const RecordColumn& column, double share) {
  std::vector<std::pair<double, double>> cells;
  double total = 0;
  for (std::size_t row = 0; row < rows.origins.size(); ++row) {
    if (rows.origins[row].side == 1 && !std::isnan(column.values[row]))
      total += cells.emplace_back(column.values[row], rows.origins[row].share).second;
  }
  std::ranges::sort(cells);
  double passed = 0;
  for (const auto& [cell, weight] : cells) {
    passed += weight;
    if (passed >= share * total) return cell;
  }
  return cells.empty() ? 0 : cells.back().first;
}

/// The share of the rows below the cell that decides a reduction, if that lies in a tail.
std::optional<double> tail_of(const Reduction& reduction) {
  using Kind = Reduction::Kind;
  if (reduction.kind == Kind::max) return 0.999;
  if (reduction.kind == Kind::min) return 0.001;
  if (reduction.kind == Kind::low) return 1 - reduction.percent / 100;
  if (reduction.kind == Kind::percentile && std::abs(reduction.percent - 50) > 25) return reduction.percent / 100;
  return std::nullopt;
}

/// Which way the candidate's metric strays, and for a limit the bound that it breaks.
std::pair<double, double> straying_of(const Check& check) {
  if (check.comparison) return {check.comparison->t_test.estimate > 0 ? 1 : -1, 0};
  if (check.gate.compares_samples()) return {0, 0};
  const std::optional<double> max = check.gate.number("max");
  if (max && (!check.gate.number("min") || !check.range || check.range->high > *max)) return {1, *max};
  return {-1, check.gate.number("min").value_or(0)};
}

/// How often cells lie beyond the reference's quantile at `tail` or, without a reference, beyond `bound`.
Question about_tail(const PooledRows& rows, const RecordColumn& column, double tail, double direction, double bound) {
  const std::string text =
      rows.has_reference() ? rounded_text(reference_quantile(rows, column, tail), 3) : exact_text(bound);
  const bool is_upper = tail > 0.5;
  return about_rate(column, {is_upper ? ">" : "<", text, parse_number(text)}, is_upper ? direction : -direction);
}

std::vector<std::vector<Question>> about_reduction(const Check& check, const PooledRows& rows) {
  const Reduction reduction = parse_reduction(check.gate.metric);
  const RecordColumn* column = rows.column(reduction.column);
  auto [direction, bound] = straying_of(check);
  if (reduction.kind == Reduction::Kind::low) {
    // It is a rate of frames, which falls as their times rise.
    direction = -direction;
    bound = bound > 0 ? 1000 / bound : 0;
  }
  std::vector<std::vector<Question>> rounds;
  if (column != nullptr && reduction.condition) {
    rounds.push_back({about_rate(*column, *reduction.condition, direction)});
  } else if (reduction.adds_up() && rows.has_reference()) {
    const bool sums = reduction.kind == Reduction::Kind::sum && column != nullptr;
    rounds.push_back({{Question::Kind::total, reduction.name, sums ? column->values : about_share(rows).values,
                       sums ? column : nullptr, direction}});
  } else if (column != nullptr && !column->is_text()) {
    if (const std::optional<double> tail = tail_of(reduction))
      rounds.push_back({about_tail(rows, *column, *tail, direction, bound)});
    const bool has_own_scale = reduction.kind == Reduction::Kind::sd || reduction.adds_up();
    if (rows.has_reference() || (rounds.empty() && !has_own_scale))
      rounds.push_back({about_mean(*column, has_own_scale ? 0 : direction, bound)});
  }
  if (rows.has_reference()) rounds.push_back({about_share(rows)});
  return rounds;
}

}  // namespace

std::vector<std::vector<Question>> questions_for(const Check& check, const PooledRows& rows) {
  if (!check.gate.metric.empty()) return about_reduction(check, rows);
  if (!rows.has_reference()) return {};
  // The gate holds whole rows against each other, so any of its columns may be the one that differs.
  std::vector<Question> questions;
  Question share = about_share(rows);
  for (const std::string& name : judged_columns(check.gate).value_or(Words())) {
    const RecordColumn* column = rows.column(name);
    if (column != nullptr) share.selectors.push_back(column);
    if (column != nullptr && !column->is_text()) questions.push_back(about_mean(*column, 0, 0));
  }
  questions.push_back(std::move(share));
  return {questions};
}

}  // namespace lodbench::runner
