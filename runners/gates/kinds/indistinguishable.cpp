// A learner cannot tell the candidate's rows from the reference's. docs/indistinguishable.md gives the method.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/src/stats/learner.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/gates/measuring.hpp"
#include "runners/gates/row_sample.hpp"

namespace lodbench::runner {
namespace {

constexpr double usual_advantage = 0.03;
constexpr std::size_t most_learned_columns = 16;
constexpr std::size_t fewest_training_runs = 4;
constexpr std::size_t most_training_runs = 24;
constexpr std::size_t fewest_runs_to_learn_and_judge = fewest_training_runs + 4;

double advantage_allowed_by(const Gate& gate) {
  return gate.number("max").value_or(usual_advantage);
}

Words learned_columns(const Gate& gate) {
  Words columns;
  for (const Value& column : gate.settings["columns"].items()) columns.push_back(column.text_or(""));
  return columns;
}

/// The sample of each run's rows, on both sides of a gate. They point into the samples.
struct SampledSides {
  SampledSides(const Gate& gate, const Measured& data)
      : candidate(runs_of(gate.variant, gate, *data.samples)),
        reference(runs_of(gate.against, gate, *data.samples)),
        // Every look then has the same learner, and no seed that was judged is trained on later.
        training(std::clamp((data.shared_seeds > 0 ? data.shared_seeds : runs()) / 4, fewest_training_runs,
                            most_training_runs)) {}

  /// Of the side that has fewer.
  [[nodiscard]] std::size_t runs() const { return std::min(candidate.size(), reference.size()); }

  [[nodiscard]] std::vector<const RecordTable*> training_samples() const {
    std::vector<const RecordTable*> samples;
    for (std::size_t run = 0; run < training; ++run) samples.insert(samples.end(), {candidate[run], reference[run]});
    return samples;
  }

  /// Why they cannot be judged. Runs are never dropped.
  std::optional<std::string> flaw;
  std::vector<const RecordTable*> candidate;
  std::vector<const RecordTable*> reference;
  /// So many of the first runs of each side are trained on.
  std::size_t training;

 private:
  std::vector<const RecordTable*> runs_of(const std::string& name, const Gate& gate, const Samples& samples) {
    const VariantSamples* variant = find_named(samples.variants, name);
    if (variant == nullptr || variant->extracts.empty()) {
      if (!flaw) flaw = fmt::format("{} has no records, and this gate needs the rows of each run", name);
      return {};
    }
    const Words columns = learned_columns(gate);
    const std::string key = row_sample_recipe(columns).key;
    std::vector<const RecordTable*> found(samples.seeds.empty() ? variant->extracts.size() : samples.seeds.size());
    for (std::size_t run = 0; run < found.size() && !flaw; ++run) {
      found[run] = variant->extract(run, key);
      if (found[run] != nullptr && found[run]->rows() > 0 && found[run]->columns.size() == columns.size()) continue;
      flaw = fmt::format(
          "{} has no rows with {} {}", name, joined(columns, ", "),
          samples.seeds.empty() ? fmt::format("in run {}", run + 1) : fmt::format("on seed {}", samples.seeds[run]));
    }
    return found;
  }
};

/// What a learner made of the runs that it was not trained on.
struct FlaggedShares {
  std::vector<double> candidate;
  std::vector<double> reference;
  /// Each column's part in what it learned.
  std::vector<double> columns;
};

FlaggedShares learn_and_flag(const SampledSides& sides) {
  SampledCells cells(sides.training_samples());
  std::vector<stats::RunCells> candidate;
  std::vector<stats::RunCells> reference;
  for (std::size_t run = 0; run < sides.training; ++run) {
    candidate.push_back(cells.of(*sides.candidate[run]));
    reference.push_back(cells.of(*sides.reference[run]));
  }
  const stats::Learner learner(candidate, reference);
  const auto shares_in = [&](const std::vector<const RecordTable*>& samples) {
    std::vector<double> shares;
    for (std::size_t run = sides.training; run < samples.size(); ++run)
      shares.push_back(learner.flagged_share(cells.of(*samples[run])));
    return shares;
  };
  return {shares_in(sides.candidate), shares_in(sides.reference), learner.column_shares()};
}

/// The few with the highest advantage, of those where it is positive. `judged` has a seed for each of the shares.
std::vector<Seed> most_flagged_seeds(const FlaggedShares& shares, std::span<const Seed> judged) {
  constexpr std::size_t kept = 3;
  std::set<std::pair<double, Seed>> ranked;
  for (std::size_t run = 0; run < judged.size(); ++run)
    ranked.emplace(shares.reference[run] - shares.candidate[run], judged[run]);
  std::vector<Seed> worst;
  for (const auto& [shortfall, seed] : ranked) {
    if (shortfall < 0 && worst.size() < kept) worst.push_back(seed);
  }
  return worst;
}

/// What to say if the check does not pass.
Words notes_on_what_was_learned(const Gate& gate, const FlaggedShares& shares) {
  const auto most = std::ranges::max_element(shares.columns);
  if (*most == 0) return {};
  const auto percent = [](double share) { return rounded_text(100 * share, 3) + "%"; };
  return {fmt::format("the column that decided most is {}, with {} of what was learned",
                      learned_columns(gate)[static_cast<std::size_t>(most - shares.columns.begin())], percent(*most)),
          fmt::format("the learner flags {} of the rows of {}, and {} of those of {}",
                      percent(stats::mean(shares.candidate)), gate.variant, percent(stats::mean(shares.reference)),
                      gate.against)};
}

class IndistinguishableKind final : public GateKind {
 public:
  IndistinguishableKind()
      : GateKind({.name = "indistinguishable",
                  .keys = {Parameter::list("columns", "The columns of records by which a learner tells rows apart",
                                           Parameter::text("column", "COLUMN or TABLE.COLUMN"))
                               .between(1, most_learned_columns),
                           Parameter::number("max", "The highest advantage of a learner; 0.03 by default")},
                  .needs_one_of = {"columns"},
                  .has_metric = false,
                  .fewest_runs = fewest_runs_to_learn_and_judge}) {}

  void check_written(const Gate& gate, const std::string& place, const Source& source) const override {
    if (const double max = advantage_allowed_by(gate); max <= 0 || max >= 1) {
      source.complain(field_place(place, "max"),
                      fmt::format("an advantage is a share of the rows, so {} will not do; give a number above 0 and "
                                  "below 1, such as {}",
                                  exact_text(max), usual_advantage));
    }
    const std::string list = field_place(place, "columns");
    if (source.is_blamed(list)) return;
    const Words columns = learned_columns(gate);
    std::set<std::string> seen;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (trimmed(columns[i]).empty()) {
        source.complain(item_place(list, i), "this is empty; name a column");
      } else if (!seen.insert(lower_case(columns[i])).second) {
        source.complain(item_place(list, i),
                        fmt::format("\"{}\" is listed twice; take one out", shortened(columns[i], 60)));
      }
    }
  }

  void check_config(const Gate& /*gate*/, const Config& config) const override {
    if (config.replicates.first >= fewest_runs_to_learn_and_judge || config.source.is_blamed("replicates")) return;
    config.source.complain(
        "replicates", fmt::format("a gate of type indistinguishable needs at least {} seeds in the first batch, as it "
                                  "trains on {} and judges the rest; raise it from {}",
                                  fewest_runs_to_learn_and_judge, fewest_training_runs, config.replicates.first));
  }

  [[nodiscard]] std::vector<Recipe> recipes(const Gate& gate) const override {
    return {row_sample_recipe(learned_columns(gate))};
  }

  [[nodiscard]] Check measure(Check check, const Measured& data) const override {
    const double max = advantage_allowed_by(check.gate);
    const SampledSides sides(check.gate, data);
    if (sides.flaw) return in_error(std::move(check), *sides.flaw);
    if (const std::size_t needed = sides.training + fewest_runs_to_learn_and_judge - fewest_training_runs;
        sides.runs() < needed) {
      check.verdict = Verdict::inconclusive;
      check.notes = {fmt::format("it needs {} runs a side, {} to train on and the rest to judge, and has {}", needed,
                                 sides.training, sides.runs())};
      return check;
    }
    const FlaggedShares shares = learn_and_flag(sides);
    const std::span<const Seed> seeds = data.samples->seeds;
    const stats::Pairing pairing = seeds.empty() ? stats::Pairing::welch : stats::Pairing::paired;
    const stats::Difference advantage = stats::t_test(shares.candidate, shares.reference, pairing);
    const double confidence = 1 - 2 * check.levels.false_pass;
    const stats::Interval interval = advantage.interval(confidence);
    check.count = sides.runs() - sides.training;
    check.score = {
        "advantage", advantage.estimate, {std::max(interval.low, -1.0), std::min(interval.high, 1.0)}, confidence};
    const stats::Margin margin{.absolute = max, .sides = stats::Sides::not_higher};
    check.evidence = stats::test_equivalence(shares.candidate, shares.reference, pairing, margin).evidence;
    // These need the learner, which is too dear to train again in `explain`. It takes them away from a pass.
    check.notes = notes_on_what_was_learned(check.gate, shares);
    if (!seeds.empty()) check.worst_seeds = most_flagged_seeds(shares, seeds.subspan(sides.training));
    return check;
  }

  [[nodiscard]] Check explain(Check check, const Measured& data) const override {
    const double max = advantage_allowed_by(check.gate);
    if (check.verdict == Verdict::inconclusive) {
      check.notes.emplace_back(check.score->estimate < max
                                   ? "the advantage varies too much from run to run; more runs may pass it"
                                   : "the estimate is not inside the margin, so more runs are unlikely to pass it");
    }
    if (check.verdict != Verdict::pass) return check;
    const SampledSides sides(check.gate, data);
    std::size_t rows = 0;
    for (const RecordTable* sample : sides.training_samples()) rows += sample->rows();
    check.worst_seeds.clear();
    check.notes = {
        fmt::format("a learner trained on {} from {} runs a side found nothing beyond the margin, which is "
                    "no proof that the two are alike",
                    counted(rows, "row"), sides.training)};
    if (check.score->interval.high < -max) {
      check.notes.push_back(fmt::format(
          "it flags clearly more rows of {} than of {}, so the two differ and its training runs misled it; train it "
          "on more runs",
          check.gate.against, check.gate.variant));
    }
    return check;
  }

  [[nodiscard]] std::string subject(const Gate& gate) const override {
    return "advantage on " + shortened(joined(learned_columns(gate), ", "), 80);
  }
  [[nodiscard]] double highest_score(const Gate& gate) const override { return advantage_allowed_by(gate); }
  [[nodiscard]] std::string allowed(const Gate& gate) const override {
    return "<= " + rounded_text(advantage_allowed_by(gate));
  }
};

}  // namespace

const GateKind& indistinguishable_gate() {
  static const IndistinguishableKind kind;
  return kind;
}

}  // namespace lodbench::runner
