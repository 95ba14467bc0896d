#include "core/src/stats/binning.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/support/random.hpp"

namespace lodbench::stats {
namespace {

/// Besides the missing cells' bin there is this one, for the lowest numbers or for the rare texts.
constexpr std::uint8_t first_bin = 1;
constexpr std::size_t most_cuts = most_bins - 2;
constexpr std::size_t fewest_cuts = 15;
constexpr std::size_t cells_per_bin = 32;
/// About so many numbers place the cuts, however long the table is.
constexpr std::size_t cells_for_cuts = 32'768;

std::vector<double> sorted_numbers_of(std::span<const RunCells> runs, std::size_t column) {
  std::size_t rows = 0;
  for (const RunCells& run : runs) rows += run[column].values.size();
  const std::size_t one_in = 1 + rows / cells_for_cuts;
  std::vector<double> numbers;
  std::uint64_t draw = 0;
  for (const RunCells& run : runs) {
    for (const double value : run[column].values) {
      if (!std::isnan(value) && (one_in == 1 || random_bits(0, 0, 0, draw++) % one_in == 0)) numbers.push_back(value);
    }
  }
  std::ranges::sort(numbers);
  return numbers;
}

std::vector<double> cuts_between(const std::vector<double>& sorted) {
  std::vector<double> cuts;
  if (sorted.empty()) return cuts;
  const std::size_t wanted = std::clamp(sorted.size() / cells_per_bin, fewest_cuts, most_cuts);
  for (std::size_t i = 1; i <= wanted; ++i) {
    const double value = sorted[i * sorted.size() / (wanted + 1)];
    if (cuts.empty() || value > cuts.back()) {
      cuts.push_back(value);
    } else if (value == cuts.back() && std::isfinite(value)) {
      // A value that fills a bin, such as a cap or a zero, gets that bin to itself.
      cuts.push_back(std::nextafter(value, HUGE_VAL));
    }
  }
  return cuts;
}

std::map<std::string, std::uint8_t> bins_of_common_texts(std::span<const RunCells> runs, std::size_t column) {
  std::map<std::string, std::size_t> counts;
  for (const RunCells& run : runs) {
    const Cells& cells = run[column];
    std::vector<std::size_t> by_label(cells.labels.size());
    for (const double value : cells.values) {
      if (!std::isnan(value)) ++by_label.at(static_cast<std::size_t>(value));
    }
    for (std::size_t label = 0; label < by_label.size(); ++label) {
      if (by_label[label] > 0) counts[cells.labels[label]] += by_label[label];
    }
  }
  // Ties go in the order of their texts, so the order of a run's labels has no effect.
  std::vector<std::pair<std::string, std::size_t>> ranked(counts.begin(), counts.end());
  std::ranges::sort(ranked, [](const auto& one, const auto& other) {
    return one.second != other.second ? one.second > other.second : one.first < other.first;
  });
  std::map<std::string, std::uint8_t> bins;
  for (std::size_t i = 0; i < std::min(ranked.size(), most_cuts); ++i)
    bins[ranked[i].first] = static_cast<std::uint8_t>(first_bin + 1 + i);
  return bins;
}

}  // namespace

Bins::Bins(std::span<const RunCells> runs, std::size_t column) {
  if (std::ranges::any_of(runs, [column](const RunCells& run) { return !run[column].labels.empty(); })) {
    bin_of_text_ = bins_of_common_texts(runs, column);
  } else {
    cuts_ = cuts_between(sorted_numbers_of(runs, column));
  }
  assert(count() <= most_bins);
}

void Bins::fill(const Cells& cells, std::uint8_t* bins, std::size_t stride) const {
  std::vector<std::uint8_t> bin_of_label;
  for (const std::string& label : cells.labels) {
    const auto known = bin_of_text_.find(label);
    bin_of_label.push_back(known != bin_of_text_.end() ? known->second : first_bin);
  }
  const auto bin_of = [&](double value) {
    if (std::isnan(value)) return missing_bin;
    if (!bin_of_label.empty()) return bin_of_label.at(static_cast<std::size_t>(value));
    return static_cast<std::uint8_t>(first_bin + (std::ranges::upper_bound(cuts_, value) - cuts_.begin()));
  };
  for (std::size_t row = 0; row < cells.values.size(); ++row) bins[row * stride] = bin_of(cells.values[row]);
}

void append_binned(std::span<const Bins> columns, const RunCells& run, std::vector<std::uint8_t>& bins) {
  assert(run.size() == columns.size());
  const std::size_t start = bins.size();
  const std::size_t rows = run[0].values.size();
  if (rows == 0) return;
  bins.resize(start + rows * columns.size());
  for (std::size_t column = 0; column < columns.size(); ++column) {
    assert(run[column].values.size() == rows);
    columns[column].fill(run[column], &bins[start + column], columns.size());
  }
}

}  // namespace lodbench::stats
