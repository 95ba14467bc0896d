#include "runners/gates/explain/slices.hpp"

#include <algorithm>
#include <cmath>

#include "runners/model/records/reduction.hpp"

namespace lodbench::runner {
namespace {

using Binning = SliceSearch::Binning;

constexpr std::size_t most_ordered_bins = 48;
/// A column of whole numbers with no more different ones may well hold names, such as those of roads.
constexpr std::size_t most_numbered_names = 5000;
constexpr std::size_t most_values_named = 4;
constexpr double fewest_slice_rows = 16;
/// A slice stands out if the sides differ so many times as much in it as in the other rows.
constexpr double standing_out = 1.5;

std::vector<Binning> binnings_of(const RecordColumn& column) {
  std::vector<double> cells = available_in(column.values);
  std::ranges::sort(cells);
  Binning by_value{&column, false};
  Binning by_size{&column, true};
  bool is_whole = true;
  for (std::size_t i = 0, next_cut = 0; i < cells.size(); ++i) {
    if (i > 0 && cells[i] == cells[i - 1]) continue;
    is_whole = is_whole && cells[i] == std::floor(cells[i]);
    if (is_whole) by_value.bins.push_back({cells[i], cells[i]});
    if (i >= next_cut) {
      by_size.bins.push_back({cells[i], cells[i]});
      next_cut = i + cells.size() / most_ordered_bins;
    }
    by_size.bins.back()[1] = cells[i];
  }
  std::vector<Binning> all;
  if (column.is_text() || (is_whole && by_value.bins.size() <= most_numbered_names)) all.push_back(std::move(by_value));
  if (!column.is_text()) all.push_back(std::move(by_size));
  for (Binning& binning : all) {
    for (const double cell : column.values) {
      const auto bin =
          std::ranges::partition_point(binning.bins, [cell](const auto& one) { return !(cell <= one[1]); });
      binning.bin_of.push_back(static_cast<std::uint32_t>(bin - binning.bins.begin()));
    }
  }
  return all;
}

/// Sums over the rows of one side, with w a row's weight and y its value.
struct SideSums {
  double rows = 0;
  double w = 0;
  double wy = 0;
  double ww = 0;
  double wwy = 0;
  double wwyy = 0;

  void add(const SideSums& more, double sign) {
    rows += sign * more.rows;
    w += sign * more.w;
    wy += sign * more.wy;
    ww += sign * more.ww;
    wwy += sign * more.wwy;
    wwyy += sign * more.wwyy;
  }
  [[nodiscard]] double mean() const { return wy / w; }
  /// Of the mean, as if the rows were independent.
  [[nodiscard]] double variance() const {
    return std::max(0.0, wwyy - 2 * mean() * wwy + mean() * mean() * ww) / (w * w);
  }
};

struct SliceSums {
  std::array<SideSums, 2> sides;

  SliceSums& add(const SliceSums& more, double sign = 1) {
    for (std::size_t side = 0; side < 2; ++side) sides[side].add(more.sides[side], sign);
    return *this;
  }
  [[nodiscard]] double weight() const { return (sides[0].w + sides[1].w) / 2; }
};

/// Scores the slices of one set of rows, for one question.
class SliceScorer {
 public:
  SliceScorer(const PooledRows& rows, const Question& question, const RowSet& among)
      : rows_(rows), question_(question), among_(among) {
    double squares = 0;
    for (const std::uint32_t row : among) {
      const SliceSums own = sums_of(row);
      whole_.add(own);
      if (own.weight() > 0) squares += own.weight() * question.values[row] * question.values[row];
    }
    const double mean = question.adds_up() ? 0 : (whole_.sides[0].wy + whole_.sides[1].wy) / 2 / whole_.weight();
    variance_ = squares / whole_.weight() - mean * mean;
  }

  [[nodiscard]] Slice best_in(const Binning& binning) const {
    std::vector<SliceSums> bins(binning.bins.size() + 1);
    for (const std::uint32_t row : among_) bins[binning.bin_of[row]].add(sums_of(row));
    bins.pop_back();
    Slice best{&question_, {binning.column->name}};
    for (const double direction : {1.0, -1.0}) {
      if (direction * question_.direction < 0 || !(variance_ > 0)) continue;
      if (binning.is_ordered) {
        try_ranges(binning, bins, direction, best);
      } else {
        try_values(binning, bins, direction, best);
      }
    }
    return best;
  }

 private:
  [[nodiscard]] SliceSums sums_of(std::uint32_t row) const {
    SliceSums sums;
    const double y = question_.values[row];
    const PooledRows::Origin& origin = rows_.origins[row];
    // The sides need not have as many runs. Half of them are searched, rounded up.
    const std::size_t runs = (rows_.runs[origin.side] + 1) / 2;
    const double w =
        (question_.kind == Question::Kind::total ? origin.weight : origin.share) / static_cast<double>(runs);
    if (!std::isnan(y)) sums.sides[origin.side] = {1, w, w * y, w * w, w * w * y, w * w * y * y};
    return sums;
  }

  /// For each of its rows.
  [[nodiscard]] double difference_in(const SliceSums& sums) const {
    const auto& [own, reference] = sums.sides;
    if (question_.adds_up()) return (own.wy - reference.wy) / sums.weight();
    return own.mean() - (rows_.has_reference() ? reference.mean() : question_.level);
  }

  [[nodiscard]] double noise_in(const SliceSums& sums) const {
    const auto& [own, reference] = sums.sides;
    if (question_.adds_up()) return (own.wwyy + reference.wwyy) / (sums.weight() * sums.weight());
    return own.variance() + (rows_.has_reference() ? reference.variance() : 0);
  }

  /// A slice that one side has far more of is itself a result, and comparing means within it would mislead.
  [[nodiscard]] bool is_comparable(const SliceSums& inside, const SliceSums& outside) const {
    if (question_.adds_up() || !rows_.has_reference()) return true;
    const auto odds = [&](std::size_t side) { return inside.sides[side].w / outside.sides[side].w; };
    const double rows =
        std::min({inside.sides[0].rows, inside.sides[1].rows, outside.sides[0].rows, outside.sides[1].rows});
    return rows > 0 && std::max(odds(0) / odds(1), odds(1) / odds(0)) < 1.15 + 3 / std::sqrt(rows);
  }

  [[nodiscard]] double score_of(const SliceSums& inside, double direction) const {
    const SliceSums outside = SliceSums(whole_).add(inside, -1);
    const auto rows = [](const SliceSums& sums) { return sums.sides[0].rows + sums.sides[1].rows; };
    if (std::min(rows(inside), rows(outside)) < fewest_slice_rows || !is_comparable(inside, outside)) return 0;
    const double own = direction * difference_in(inside);
    const double others = direction * difference_in(outside);
    if (!(own > 0 && own >= standing_out * others) || (question_.direction == 0 && own < -others)) return 0;
    // If every row is a tenth higher, the large ones gain more, but nothing is special about them.
    if (!question_.adds_up() && inside.sides[1].wy > 0 && outside.sides[1].wy > 0 &&
        own / inside.sides[1].mean() < standing_out * others / outside.sides[1].mean())
      return 0;
    const double share = inside.weight() / whole_.weight();
    const double contrast = (own - others) * (own - others);
    // Of the many small slices, some would win by chance.
    const double trust = contrast / (contrast + 9 * (noise_in(inside) + noise_in(outside)));
    return share * (1 - share) * contrast * trust / variance_;
  }

  void try_ranges(const Binning& binning, const std::vector<SliceSums>& bins, double direction, Slice& best) const {
    for (std::size_t first = 0; first < bins.size(); ++first) {
      SliceSums inside;
      for (std::size_t last = first; last < bins.size() && bins[first].weight() > 0; ++last) {
        const double score = score_of(inside.add(bins[last]), direction);
        if (!(score > best.score)) continue;
        best = {
            &question_, {binning.column->name, {}, binning.bins[first][0], binning.bins[last][1]}, direction, score};
        if (best.condition.min == best.condition.max) best.condition.values = {best.condition.min};
      }
    }
  }

  void try_values(const Binning& binning, const std::vector<SliceSums>& bins, double direction, Slice& best) const {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
      if (const double score = score_of(bins[bin], direction); score > 0) ranked.emplace_back(-score, bin);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), most_values_named));
    SliceSums inside;
    RowCondition condition{binning.column->name};
    for (const auto& [rank, bin] : ranked) {
      condition.values.push_back(value_of_cell(*binning.column, binning.bins[bin][0]));
      if (const double score = score_of(inside.add(bins[bin]), direction); score > best.score)
        best = {&question_, condition, direction, score};
    }
  }

  const PooledRows& rows_;
  const Question& question_;
  const RowSet& among_;
  SliceSums whole_;
  double variance_ = 0;
};

/// Whether it is the same quantity under another name or in another unit, as a capture's frame time is.
bool is_twin_of(const RecordColumn& column, const RecordColumn& other, const RowSet& among) {
  if (&column == &other || column.is_text() || other.is_text()) return &column == &other;
  std::array<std::vector<double>, 2> cells;
  for (const std::uint32_t row : among) {
    if (std::isnan(column.values[row] + other.values[row])) continue;
    cells[0].push_back(column.values[row]);
    cells[1].push_back(other.values[row]);
  }
  if (cells[0].size() < 2) return false;
  const double covariance = stats::covariance(cells[0], cells[1]);
  return covariance * covariance > 0.9999 * stats::variance(cells[0]) * stats::variance(cells[1]);
}

}  // namespace

SliceSearch::SliceSearch(const PooledRows& rows) : rows_(rows) {
  for (const RecordColumn& column : rows.columns) std::ranges::move(binnings_of(column), std::back_inserter(binnings_));
}

std::vector<Slice> SliceSearch::best_slices(const Question& question, const RowSet& among) const {
  const SliceScorer scorer(rows_, question, among);
  std::vector<Slice> slices;
  for (const Binning& binning : binnings_) {
    if (!question.selectors.empty() && std::ranges::count(question.selectors, binning.column) == 0) continue;
    if (question.source != nullptr && is_twin_of(*binning.column, *question.source, among)) continue;
    Slice slice = scorer.best_in(binning);
    if (slice.score == 0) continue;
    if (slices.empty() || slices.back().condition.column != slice.condition.column) {
      slices.push_back(std::move(slice));
    } else if (slice.score > slices.back().score * (1 + 1e-9)) {
      slices.back() = std::move(slice);
    }
  }
  return slices;
}

}  // namespace lodbench::runner
