#include "runners/workflows/compare/independence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <set>
#include <string_view>
#include <vector>

namespace lodbench::runner {
namespace {

/// Few people make this many runs without recording their seeds.
constexpr std::size_t rows_of_a_capture = 1000;

bool is_clock_of_a_run(const std::string& name) {
  constexpr std::array<std::string_view, 17> words{
      "frame",     "frameid",       "frameindex",   "frameno",        "framenumber",    "framenum",
      "tick",      "step",          "timestep",     "simtime",        "simtimes",       "gametime",
      "gametimes", "timeinseconds", "cpustarttime", "simulationtime", "simulationtimes"};
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  return std::ranges::find(words, letters) != words.end();
}

/// It may stand still, as with several rows for a frame, and now and then start again, as with several runs in a file.
bool counts_up(const std::vector<double>& values, std::size_t fewest_rises) {
  std::size_t rises = 0;
  std::size_t falls = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    rises += values[i] > values[i - 1] ? 1U : 0U;
    falls += values[i] < values[i - 1] ? 1U : 0U;
  }
  return rises >= fewest_rises && 10 * falls <= rises;
}

/// Whether each value is correlated with the one before. Between independent runs the correlation is about 0, with a
/// standard error of 1 / sqrt(n); five of those keep a false alarm rare even among thousands of metrics.
bool follows_its_past(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const auto [lowest, highest] = std::ranges::minmax_element(values);
  if (values.empty() || *lowest == *highest) return false;
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  double products = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    squares += (values[i] - mean) * (values[i] - mean);
    if (i > 0) products += (values[i] - mean) * (values[i - 1] - mean);
  }
  return products > squares * std::max(0.3, 5 / std::sqrt(count));
}

std::optional<std::string> doubt_about(const Column& column) {
  const std::vector<double>& values = column.values;
  if (is_run_number(lower_case(column.name))) {
    const bool repeats = std::ranges::all_of(values, [](double value) { return std::isfinite(value); }) &&
                         std::set(values.begin(), values.end()).size() < values.size();
    return repeats ? std::optional(fmt::format("\"{}\" has the same number in several rows", column.name))
                   : std::nullopt;
  }
  if (counts_up(values, 20)) return fmt::format("\"{}\" rises from row to row", column.name);
  if (follows_its_past(values)) return fmt::format("\"{}\" is correlated from row to row", column.name);
  return std::nullopt;
}

}  // namespace

std::optional<Dependence> find_dependence(const Group& group) {
  const auto is_plain = [](const Column& column) { return column.sense == Sense::plain; };
  if (!group.seeds.empty() || !std::ranges::all_of(group.columns, is_plain)) return std::nullopt;
  for (const Column& column : group.columns) {
    if (counts_up(column.values, 8) && is_clock_of_a_run(column.name))
      return Dependence{fmt::format("\"{}\" counts up from row to row", column.name), column.name};
  }
  for (const Column& column : group.columns) {
    if (const std::optional<std::string> sign = doubt_about(column)) return Dependence{.sign = *sign};
  }
  if (group.runs() < rows_of_a_capture) return std::nullopt;
  return Dependence{.sign = fmt::format("it has {} rows and no seeds", group.runs())};
}

}  // namespace lodbench::runner
