// The runs are dealt into folds. For each fold, trees are fitted to the runs of the others, so that a row's score nears
// 1 for the candidate and -1 for the reference. The fold's own runs say when to stop adding trees, and from which score
// to flag a row. A fresh row gets the mean of the folds' scores.
#include "core/src/stats/learner.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <iterator>
#include <numeric>

namespace lodbench::stats {
namespace {

constexpr std::size_t most_folds = 4;
constexpr double learning_rate = 0.4;
constexpr std::size_t most_trees = 64;
/// Runs that differ among themselves can make even the first tree look useless. These are kept all the same, so that
/// such noise shows in the fresh runs and does not pass for "nothing found".
constexpr std::size_t fewest_trees = 4;
/// Scores from -1 to 1 are rounded up to so many grades on each side of 0.
constexpr std::size_t grades_a_side = 1024;
constexpr std::size_t all_grades = 2 * grades_a_side + 1;
/// So many standard errors are taken off an advantage on held-out rows, as it is the best of many that were tried.
constexpr double standard_errors_of_doubt = 3;

std::size_t grade_of(double score) {
  return static_cast<std::size_t>(std::ceil(std::clamp(score, -1.0, 1.0) * grades_a_side) + grades_a_side);
}

struct TrainingRow {
  std::uint8_t fold = 0;
  bool is_candidate = false;
};

struct TrainingSet {
  std::vector<std::uint8_t> bins;
  std::vector<TrainingRow> rows;
  /// Of a reference's row and of a candidate's. The sides weigh the same, though one may have more rows.
  std::array<double, 2> weights{};

  [[nodiscard]] double weight_of(std::size_t row) const { return weights[rows[row].is_candidate ? 1 : 0]; }
  [[nodiscard]] double error_of(std::size_t row, double score) const {
    return (rows[row].is_candidate ? 1 : -1) - std::clamp(score, -1.0, 1.0);
  }
};

/// `runs` are the reference's, and then as many of the candidate's.
TrainingSet training_set(std::span<const Bins> columns, std::span<const RunCells> runs, std::size_t folds) {
  const std::size_t runs_a_side = runs.size() / 2;
  TrainingSet set;
  std::array<double, 2> counts{};
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const std::size_t rows = runs[run][0].values.size();
    assert(rows > 0);
    append_binned(columns, runs[run], set.bins);
    set.rows.insert(set.rows.end(), rows, {static_cast<std::uint8_t>(run % runs_a_side % folds), run >= runs_a_side});
    counts[run / runs_a_side] += static_cast<double>(rows);
  }
  const double fewer = std::min(counts[0], counts[1]);
  set.weights = {fewer / counts[0], fewer / counts[1]};
  return set;
}

/// The trees for one fold. `held_out_scores` gets what they make of that fold's rows.
std::vector<Tree> boost_without(std::size_t fold, std::span<const Bins> columns, const TrainingSet& set,
                                std::span<double> held_out_scores) {
  std::vector<std::uint32_t> fitted;
  std::vector<std::uint32_t> held_out;
  for (std::uint32_t row = 0; row < set.rows.size(); ++row)
    (set.rows[row].fold == fold ? held_out : fitted).push_back(row);
  std::vector<double> scores(set.rows.size());
  std::vector<double> values(set.rows.size());
  std::vector<Pull> pulls(set.rows.size());

  // Long enough for each column to have had its turn at a random root.
  const std::size_t patience = 4 + 2 * columns.size();
  std::vector<Tree> trees;
  std::size_t kept = fewest_trees;
  double lowest_loss = HUGE_VAL;
  while (trees.size() < std::min(most_trees, kept + patience)) {
    for (const std::uint32_t row : fitted)
      pulls[row] = {set.weight_of(row) * set.error_of(row, scores[row]), set.weight_of(row)};
    trees.push_back(grow_tree({columns, set.bins, pulls, fold * most_trees + trees.size()}, fitted, values));
    for (const std::uint32_t row : fitted) scores[row] += learning_rate * values[row];

    double loss = 0;
    for (const std::uint32_t row : held_out) {
      scores[row] += learning_rate * trees.back().value_of(&set.bins[row * columns.size()]);
      const double error = set.error_of(row, scores[row]);
      loss += set.weight_of(row) * error * error;
    }
    if (trees.size() < fewest_trees || loss >= lowest_loss) continue;
    lowest_loss = loss;
    kept = trees.size();
    for (const std::uint32_t row : held_out) held_out_scores[row] = scores[row];
  }
  trees.resize(kept);
  return trees;
}

/// The grade from which flagging has the best advantage on the held-out rows, less what chance could give. That prefers
/// a few sure rows to the same with many doubtful ones. If no advantage is clear, all scores above 0 are flagged.
std::size_t best_lowest_grade(const TrainingSet& set, std::span<const double> held_out_scores) {
  // A lead is the weight of the candidate's rows less that of the reference's.
  std::vector<double> leads(all_grades);
  std::vector<double> squared_weights(all_grades);
  for (std::size_t row = 0; row < set.rows.size(); ++row) {
    const std::size_t grade = grade_of(held_out_scores[row]);
    const double weight = set.weight_of(row);
    leads[grade] += set.rows[row].is_candidate ? weight : -weight;
    squared_weights[grade] += weight * weight;
  }
  const double all_squares = std::accumulate(squared_weights.begin(), squared_weights.end(), 0.0);
  double lead = 0;
  double squares = 0;
  std::size_t best = grades_a_side + 1;
  // A lead of less than one row is rounding.
  double best_lead = 0.5;
  for (std::size_t grade = all_grades - 1; grade > 0; --grade) {
    if (squared_weights[grade] == 0) continue;
    lead += leads[grade];
    squares += squared_weights[grade];
    // Flagging nearly all rows is as steady as flagging nearly none.
    const double standard_error = std::sqrt(squares * std::max(1 - squares / all_squares, 0.0));
    const double sure_lead = lead - standard_errors_of_doubt * standard_error;
    if (sure_lead <= best_lead) continue;
    best_lead = sure_lead;
    // Half way to the next score down, to leave room on both sides for the rows of fresh runs.
    std::size_t next = grade - 1;
    while (next > 0 && squared_weights[next] == 0) --next;
    best = (grade + next + 1) / 2;
  }
  return best;
}

}  // namespace

Learner::Learner(std::span<const RunCells> candidate, std::span<const RunCells> reference)
    : folds_(std::min(most_folds, candidate.size())) {
  assert(candidate.size() == reference.size() && candidate.size() >= 2);
  std::vector<RunCells> runs(reference.begin(), reference.end());
  runs.insert(runs.end(), candidate.begin(), candidate.end());
  for (std::size_t column = 0; column < runs[0].size(); ++column) columns_.emplace_back(runs, column);

  const TrainingSet set = training_set(columns_, runs, folds_);
  std::vector<double> held_out_scores(set.rows.size());
  for (std::size_t fold = 0; fold < folds_; ++fold)
    std::ranges::move(boost_without(fold, columns_, set, held_out_scores), std::back_inserter(trees_));
  lowest_flagged_grade_ = best_lowest_grade(set, held_out_scores);
}

double Learner::flagged_share(const RunCells& run) const {
  std::vector<std::uint8_t> bins;
  append_binned(columns_, run, bins);
  std::vector<double> sums(run[0].values.size());
  assert(!sums.empty());
  for (const Tree& tree : trees_) {
    for (std::size_t row = 0; row < sums.size(); ++row) sums[row] += tree.value_of(&bins[row * columns_.size()]);
  }
  const auto flagged = std::ranges::count_if(sums, [this](double sum) {
    return grade_of(learning_rate * sum / static_cast<double>(folds_)) >= lowest_flagged_grade_;
  });
  return static_cast<double>(flagged) / static_cast<double>(sums.size());
}

std::vector<double> Learner::column_shares() const {
  std::vector<double> shares(columns_.size());
  for (const Tree& tree : trees_) {
    for (const Tree::Node& node : tree.nodes) shares[node.column] += node.gain;
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  // Where the two sides' rows are the same, rounding still leaves specks of gain.
  for (double& share : shares) share = total > 1e-6 ? share / total : 0;
  return shares;
}

}  // namespace lodbench::stats
