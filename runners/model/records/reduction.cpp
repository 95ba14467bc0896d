#include "runners/model/records/reduction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/src/stats/describe.hpp"
#include "core/support/text/numbers.hpp"
#include "core/support/text/words.hpp"

namespace lodbench::runner {
namespace {

using ReductionKind = Reduction::Kind;

[[noreturn]] void refuse_reduction(const Reduction& reduction, std::string_view cause) {
  throw RecordsError(fmt::format("in \"{}\", {}", shortened(reduction.name, 80), cause));
}

void read_function(std::string_view function, Reduction& reduction) {
  constexpr std::array<std::pair<std::string_view, ReductionKind>, 8> plain{{{"mean", ReductionKind::mean},
                                                                             {"sd", ReductionKind::sd},
                                                                             {"min", ReductionKind::min},
                                                                             {"max", ReductionKind::max},
                                                                             {"sum", ReductionKind::sum},
                                                                             {"median", ReductionKind::percentile},
                                                                             {"count", ReductionKind::count},
                                                                             {"share", ReductionKind::share}}};
  reduction.percent = 50;
  for (const auto& [name, kind] : plain) {
    if (function != name) continue;
    reduction.kind = kind;
    return;
  }
  const bool is_low = function.starts_with("low");
  const std::optional<double> percent =
      is_low || function.starts_with('p') ? parse_number(function.substr(is_low ? 3 : 1)) : std::nullopt;
  if (!percent) {
    const Words known{"mean", "sd", "min", "max", "sum", "median", "p99", "low1", "count", "share"};
    refuse_reduction(reduction,
                     fmt::format("\"{}\" is no reduction; {}", shortened(function, 40), suggestion(function, known)));
  }
  if (!(*percent >= 0 && *percent <= 100) || (is_low && *percent == 0))
    refuse_reduction(reduction, "the number is a percentage, from 0 to 100; write one such as p99.9 or low0.1");
  reduction.kind = is_low ? ReductionKind::low : ReductionKind::percentile;
  reduction.percent = *percent;
}

/// `text` starts with the comparison.
Reduction::Condition read_condition(std::string_view text, const Reduction& reduction) {
  const std::size_t length = std::min(text.find_first_not_of("<>=!"), text.size());
  Reduction::Condition condition{std::string(text.substr(0, length)), std::string(trimmed(text.substr(length)))};
  const Words known{">", ">=", "<", "<=", "==", "!="};
  if (std::ranges::count(known, condition.comparison) == 0)
    refuse_reduction(reduction,
                     fmt::format("\"{}\" is no comparison; use one of {}", condition.comparison, joined(known, " ")));
  std::string& value = condition.text;
  const bool is_quoted = value.size() >= 2 && value.front() == value.back() && (value[0] == '"' || value[0] == '\'');
  if (is_quoted) value = value.substr(1, value.size() - 2);
  condition.number = parse_number(value);
  const bool orders = condition.comparison != "==" && condition.comparison != "!=";
  if (value.empty() || (orders && !std::isfinite(condition.number.value_or(NAN))))
    refuse_reduction(reduction, fmt::format("{} needs a {} after it, and nothing else", condition.comparison,
                                            orders ? "number" : "value"));
  return condition;
}

std::size_t count_meeting(const Reduction& reduction, const RecordColumn& column, const std::vector<double>& values) {
  const Reduction::Condition& condition = *reduction.condition;
  if (!column.is_text() && !condition.number && !values.empty())
    refuse_reduction(reduction, fmt::format("{} holds numbers, and \"{}\" is none", column.name, condition.text));
  return static_cast<std::size_t>(std::ranges::count_if(values, condition.test_for(column)));
}

/// By linear interpolation between the two nearest ranks. It selects them, since sorting would not be linear in time.
double percentile_of(std::vector<double>& values, double percent) {
  const double rank = percent / 100 * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::ranges::nth_element(values, below);
  if (below + 1 == values.end()) return *below;
  return *below + (rank - std::floor(rank)) * (*std::min_element(below + 1, values.end()) - *below);
}

/// Frames a second, from the mean of the longest frame times in ms.
double low_of(std::vector<double>& values, double percent) {
  const auto longest =
      static_cast<std::ptrdiff_t>(std::max(1.0, std::ceil(percent * static_cast<double>(values.size()) / 100 - 1e-9)));
  // Sorted, so that the sum is the same with every standard library.
  std::ranges::nth_element(values, values.begin() + (longest - 1), std::greater());
  std::sort(values.begin(), values.begin() + longest);
  return 1000 * static_cast<double>(longest) / std::accumulate(values.begin(), values.begin() + longest, 0.0);
}

}  // namespace

std::function<bool(double)> Reduction::Condition::test_for(const RecordColumn& column) const {
  const double bound = column.is_text()
                           ? static_cast<double>(std::ranges::find(column.labels, text) - column.labels.begin())
                           : number.value_or(NAN);
  const bool takes_lower = comparison[0] == '<' || comparison == "!=";
  const bool takes_higher = comparison[0] == '>' || comparison == "!=";
  const bool takes_equal = comparison.ends_with('=') && comparison != "!=";
  return [=](double cell) {
    return (takes_lower && cell < bound) || (takes_higher && cell > bound) || (takes_equal && cell == bound);
  };
}

bool looks_like_reduction(std::string_view metric) {
  const std::size_t open = metric.find('(');
  return open != 0 && open != std::string_view::npos &&
         metric.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.") == open;
}

Reduction parse_reduction(const std::string& metric) {
  Reduction reduction{.name = metric};
  const std::size_t open = metric.find('(');
  if (!looks_like_reduction(metric) || !metric.ends_with(')'))
    refuse_reduction(reduction, "a function and its brackets are expected, and nothing after them, as in mean(COLUMN)");
  read_function(lower_case(metric.substr(0, open)), reduction);

  const std::string_view inside = std::string_view(metric).substr(open + 1, metric.size() - open - 2);
  const std::size_t comparison = std::min(inside.find_first_of("<>=!"), inside.size());
  reduction.column = trimmed(inside.substr(0, comparison));
  const bool counts = reduction.kind == ReductionKind::count || reduction.kind == ReductionKind::share;
  if (comparison < inside.size() && !counts) refuse_reduction(reduction, "only count and share take a condition");
  if (comparison < inside.size()) reduction.condition = read_condition(inside.substr(comparison), reduction);
  if (reduction.kind == ReductionKind::share && !reduction.condition)
    refuse_reduction(reduction, "a condition is missing; write one such as share(frame_ms > 16.7)");
  if (reduction.column.empty() && (reduction.kind != ReductionKind::count || reduction.condition))
    refuse_reduction(reduction, "the column is missing; name one in the brackets");
  return reduction;
}

std::vector<double> available_in(const std::vector<double>& values) {
  std::vector<double> available;
  available.reserve(values.size());
  std::ranges::copy_if(values, std::back_inserter(available), [](double value) { return !std::isnan(value); });
  return available;
}

std::optional<double> reduce(const Reduction& reduction, const RecordColumn& column, std::vector<double> values) {
  const auto count = static_cast<double>(values.size());
  if (reduction.kind == ReductionKind::count && !reduction.condition) return count;
  const bool matches =
      reduction.condition && (reduction.condition->comparison == "==" || reduction.condition->comparison == "!=");
  if (column.is_text() && !matches)
    refuse_reduction(reduction, fmt::format("{} holds text, such as \"{}\"; it can only be counted, with == or !=",
                                            column.name, shortened(column.labels[0], 40)));
  if (values.size() < (reduction.kind == ReductionKind::sd ? 2U : 1U))
    return reduction.adds_up() ? std::optional(0.0) : std::nullopt;
  switch (reduction.kind) {
    case ReductionKind::mean:
      return stats::mean(values);
    case ReductionKind::sd:
      return stats::standard_deviation(values);
    case ReductionKind::min:
      return std::ranges::min(values);
    case ReductionKind::max:
      return std::ranges::max(values);
    case ReductionKind::sum:
      return std::accumulate(values.begin(), values.end(), 0.0);
    case ReductionKind::percentile:
      return percentile_of(values, reduction.percent);
    case ReductionKind::low:
      return low_of(values, reduction.percent);
    case ReductionKind::count:
    case ReductionKind::share:
      break;
  }
  return static_cast<double>(count_meeting(reduction, column, values)) /
         (reduction.kind == ReductionKind::share ? count : 1);
}

}  // namespace lodbench::runner
