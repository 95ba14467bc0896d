// The gate `indistinguishable` through the real judge, on made-up trips whose faults are known.
#include "core/src/stats/learner.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <numeric>

#include "core/support/portable_math.hpp"
#include "core/support/random.hpp"
#include "runners/gates/judge.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/gates/row_sample.hpp"

namespace lodbench::runner {
namespace {

using testing::Contains;
using testing::HasSubstr;

enum class TripFault : std::uint8_t { none, same_rows, zone, spread, shuffled, rush, teleport, lost, renamed };

struct TripStudy {
  TripFault fault = TripFault::none;
  std::size_t rows = 1000;
  Replicates replicates{64, 128};
  Words columns{"depart_s", "distance_m", "zone", "time_s"};
  /// The share of the trips that teleport, or whose time is lost. It is the most that any learner can gain.
  double odd_share = 0;
  /// How much a run's own luck moves the logarithm of all its times. A trip's own luck moves it by 0.15.
  double run_noise = 0.02;
  /// Each run then lists the zones in another order.
  bool turns_labels = true;
};

class TripDraws {
 public:
  TripDraws(std::uint64_t seed, std::uint32_t stream) : seed_(seed), stream_(stream) {}

  double uniform() { return to_unit_interval(random_bits(seed_, stream_, 0, counter_++)); }
  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(uniform() * static_cast<double>(bound)); }
  /// Nearly normal, from four 16-bit uniforms.
  double bell() {
    double sum = 0;
    std::uint64_t bits = random_bits(seed_, stream_, 0, counter_++);
    for (int part = 0; part < 4; ++part, bits >>= 16U) sum += static_cast<double>(bits & 0xffffU) / 0xffff;
    return (sum - 2) * std::sqrt(3.0);
  }

 private:
  std::uint64_t seed_;
  std::uint32_t stream_;
  std::uint64_t counter_ = 0;
};

double rush_factor(double depart_s) {
  return depart_s > 1200 && depart_s < 2100 ? 1.8 : 1;
}

/// The faults up to `rush` keep the run's mean time.
void plant_trip_fault(const TripStudy& study, TripDraws& luck, RecordTable& trips) {
  RecordColumn& zones = trips.columns[2];
  std::vector<double>& times = trips.columns[3].values;
  const double mean = stats::mean(times);
  for (std::size_t row = 0; row < times.size(); ++row) {
    const bool is_odd = luck.uniform() < study.odd_share;
    if (study.fault == TripFault::zone && zones.labels[static_cast<std::size_t>(zones.values[row])] == "docks")
      times[row] *= 1.8;
    if (study.fault == TripFault::spread) times[row] = std::sqrt(times[row] * mean);
    if (study.fault == TripFault::shuffled) std::swap(times[row], times[luck.below(row + 1)]);
    if (study.fault == TripFault::rush) times[row] /= rush_factor(trips.columns[0].values[row]);
    if (is_odd) times[row] = study.fault == TripFault::lost ? NAN : 1;
  }
  if (study.fault == TripFault::renamed) std::ranges::replace(zones.labels, std::string("docks"), std::string("pier"));
  const double scale = study.fault <= TripFault::rush ? mean / stats::mean(times) : 1;
  for (double& time : times) time *= scale;
}

/// Both sides meet the same travellers on one seed. The luck of a run, and a jam that drifts, tie its rows together.
RecordTable made_up_trips(const TripStudy& study, Seed seed, bool is_candidate) {
  TripDraws world(seed, 0);
  TripDraws luck(seed, is_candidate && study.fault != TripFault::same_rows ? 2 : 1);
  Words zones{"old town", "docks", "fair", "college", "hills", "lakes", "mills", "park"};
  const std::size_t turn = study.turns_labels ? (seed + (is_candidate ? 3 : 0)) % zones.size() : 0;
  std::ranges::rotate(zones, zones.end() - static_cast<std::ptrdiff_t>(turn));
  RecordTable trips{{{"depart_s"}, {"distance_m"}, {"zone", {}, zones}, {"time_s"}}};
  const double level = study.run_noise * luck.bell();
  double jam = 0;
  for (std::size_t row = 0; row < study.rows; ++row) {
    const double depart_s = 3600 * (static_cast<double>(row) + world.uniform()) / static_cast<double>(study.rows);
    const double distance_m = std::round(portable::exp(7 + 0.5 * world.bell()));
    jam = 0.9 * jam + 0.02 * luck.bell();
    trips.columns[0].values.push_back(depart_s);
    trips.columns[1].values.push_back(distance_m);
    trips.columns[2].values.push_back(static_cast<double>((world.below(zones.size()) + turn) % zones.size()));
    trips.columns[3].values.push_back(distance_m / 10 * rush_factor(depart_s) *
                                      portable::exp(level + jam + 0.15 * luck.bell()));
  }
  if (is_candidate && study.fault > TripFault::same_rows) plant_trip_fault(study, luck, trips);
  return trips;
}

Gate learner_gate_on(const Words& columns) {
  return {&indistinguishable_gate(), "", "proxy", "full", {{"columns", to_list(columns)}}};
}

Extracts sampled_for_learner(const RecordTable& table, const Words& columns) {
  const Recipe recipe = indistinguishable_gate().recipes(learner_gate_on(columns)).at(0);
  RecordView view{.rows = table.rows()};
  for (const std::string& name : recipe.columns) view.columns.push_back(find_named(table.columns, name));
  return {{recipe.key, std::make_shared<RecordTable>(recipe.make(view))}};
}

void add_trip_runs(const TripStudy& study, std::span<const Seed> seeds, Samples& samples) {
  samples.variants.resize(2);
  for (const std::size_t side : {0U, 1U}) {
    samples.variants[side].name = side == 0 ? "full" : "proxy";
    for (const Seed seed : seeds)
      samples.variants[side].extracts.push_back(
          sampled_for_learner(made_up_trips(study, seed, side == 1), study.columns));
  }
  samples.seeds.insert(samples.seeds.end(), seeds.begin(), seeds.end());
}

Samples trip_samples(const TripStudy& study, std::size_t runs) {
  Samples samples;
  add_trip_runs(study, seeds_from(1, runs), samples);
  return samples;
}

Check judged_trips(const TripStudy& study, std::uint64_t suite = 0) {
  Samples samples;
  Judgement judgement = open_judgement({.first_seed = 1000 * suite, .looks = study.replicates.looks()},
                                       {{open_check(learner_gate_on(study.columns))}});
  while (!judgement.wanted.empty()) {
    add_trip_runs(study, judgement.wanted[0].seeds, samples);
    judgement = judge_look(std::move(judgement), {&samples, 1});
  }
  return judgement.checks[0][0];
}

Check learner_check_of(Samples samples, const Words& columns = TripStudy().columns) {
  return judge_once({{.samples = std::move(samples), .checks = {open_check(learner_gate_on(columns))}}}, {})[0]
      .checks[0];
}

struct TripRates {
  double pass = 0;
  double fail = 0;
  double advantage = 0;
};

TripRates trip_rates(const TripStudy& study, std::uint64_t suites, std::string_view name) {
  TripRates sums;
  for (std::uint64_t suite = 0; suite < suites; ++suite) {
    const Check check = judged_trips(study, suite);
    sums.pass += check.verdict == Verdict::pass ? 1 : 0;
    sums.fail += check.verdict == Verdict::fail ? 1 : 0;
    sums.advantage += check.score->estimate;
  }
  const auto count = static_cast<double>(suites);
  std::cout << name << ": of " << suites << ", " << sums.pass << " pass and " << sums.fail << " fail; advantage "
            << sums.advantage / count << '\n';
  return {sums.pass / count, sums.fail / count, sums.advantage / count};
}

TEST(Indistinguishable, AnIdenticalModelFailsAtMostOnceInAThousand) {
  // Few runs that differ much among themselves are the hardest case for the t-test.
  const TripStudy study{.rows = 40, .replicates = {8, 16}, .columns = {"zone", "time_s"}, .run_noise = 0.3};
  EXPECT_LE(trip_rates(study, 2000, "identical, noisy runs").fail, 0.001);
}

TEST(Indistinguishable, AnIdenticalModelPassesWithTheUsualSeeds) {
  const TripRates rates = trip_rates({.rows = 300}, 10, "identical");
  EXPECT_EQ(rates.pass, 1);
  EXPECT_NEAR(rates.advantage, 0, 0.005);
}

TEST(Indistinguishable, ACandidateOnTheMarginSeldomPassesAndSeldomFails) {
  // The learner finds nearly all of this fault, so its true advantage is close to the margin.
  const TripStudy study{
      .fault = TripFault::lost, .rows = 200, .replicates = {32, 32}, .columns = {"time_s"}, .odd_share = 0.03};
  const TripRates rates = trip_rates(study, 400, "3% lost");
  // 5%, and three standard errors of so many suites.
  EXPECT_LE(rates.pass, 0.083);
  EXPECT_LE(rates.fail, 0.01);
  EXPECT_NEAR(rates.advantage, 0.03, 0.001);
}

TEST(Indistinguishable, FaultsThatKeepTheMeanFail) {
  for (const auto& [fault, name] : {std::pair(TripFault::zone, "zone"), std::pair(TripFault::spread, "spread"),
                                    std::pair(TripFault::shuffled, "shuffled"), std::pair(TripFault::rush, "rush")}) {
    const TripRates rates = trip_rates({.fault = fault, .rows = 500, .replicates = {24, 24}}, 3, name);
    EXPECT_EQ(rates.fail, 1) << name;
    EXPECT_GT(rates.advantage, 0.1) << name;
  }
}

TEST(Indistinguishable, AFaultBelowTheMarginIsMeasuredAndPasses) {
  const Check check = judged_trips({.fault = TripFault::teleport, .odd_share = 0.01});
  EXPECT_EQ(check.verdict, Verdict::pass);
  EXPECT_NEAR(check.score->estimate, 0.01, 0.003);
}

TEST(Indistinguishable, AFailureNamesTheColumnAndJudgedSeeds) {
  const Check lost = learner_check_of(trip_samples({.fault = TripFault::lost, .rows = 400, .odd_share = 0.2}, 16));
  EXPECT_EQ(lost.verdict, Verdict::fail);
  EXPECT_EQ(lost.count, 12);
  EXPECT_EQ(lost.score->name, "advantage");
  EXPECT_NEAR(lost.score->estimate, 0.2, 0.03);
  EXPECT_THAT(lost.notes, Contains(HasSubstr("decided most is time_s")));
  EXPECT_THAT(lost.worst_seeds, testing::AllOf(testing::SizeIs(3), testing::Each(testing::Gt(4))));

  const Check renamed = learner_check_of(trip_samples({.fault = TripFault::renamed, .rows = 400}, 16));
  EXPECT_EQ(renamed.verdict, Verdict::fail);
  EXPECT_THAT(renamed.notes, Contains(HasSubstr("decided most is zone")));
}

TEST(Indistinguishable, TheSameRowsOnBothSidesPassAndProveNothing) {
  const Check check = learner_check_of(trip_samples({.fault = TripFault::same_rows, .rows = 300}, 8));
  EXPECT_EQ(check.verdict, Verdict::pass);
  EXPECT_EQ(check.score->estimate, 0);
  EXPECT_EQ(check.score->interval.high, 0);
  EXPECT_THAT(check.worst_seeds, testing::IsEmpty());
  EXPECT_THAT(check.notes, testing::ElementsAre(testing::AllOf(HasSubstr("2400 rows"), HasSubstr("no proof"))));
}

TEST(Indistinguishable, TheOrderOfLabelsChangesNothing) {
  TripStudy study{.fault = TripFault::zone, .rows = 2500};
  const Check turned = learner_check_of(trip_samples(study, 8));
  study.turns_labels = false;
  const Check plain = learner_check_of(trip_samples(study, 8));
  EXPECT_GT(plain.score->estimate, 0.1);
  EXPECT_EQ(turned.score->estimate, plain.score->estimate);
  EXPECT_EQ(turned.evidence->p_fail, plain.evidence->p_fail);
  EXPECT_EQ(turned.notes, plain.notes);
}

TEST(Indistinguishable, LaterLooksTrainOnTheSameSeeds) {
  const Samples samples = trip_samples({.rows = 20}, 64);
  const auto judged_with = [&samples](std::size_t first_look) {
    Check check = open_check(learner_gate_on(TripStudy().columns));
    return indistinguishable_gate().measure(check, {.samples = &samples, .shared_seeds = first_look}).count;
  };
  EXPECT_EQ(judged_with(8), 60);
  EXPECT_EQ(judged_with(32), 56);
  EXPECT_EQ(judged_with(0), 48);
}

TEST(Indistinguishable, SavedRunsNeedNotBePairedOrEqualInNumber) {
  Samples samples = trip_samples({.fault = TripFault::spread, .rows = 300}, 14);
  samples.seeds.clear();
  samples.variants[0].extracts.erase(samples.variants[0].extracts.begin(), samples.variants[0].extracts.begin() + 4);
  const Check check = learner_check_of(samples);
  EXPECT_EQ(check.verdict, Verdict::fail);
  EXPECT_EQ(check.count, 6);

  samples.variants[0].extracts.resize(7);
  const Check few = learner_check_of(samples);
  EXPECT_EQ(few.verdict, Verdict::inconclusive);
  EXPECT_THAT(few.notes, Contains(HasSubstr("needs 8 runs a side")));
}

TEST(Indistinguishable, ARunWithoutRowsIsAnError) {
  Samples samples = trip_samples({.rows = 20}, 8);
  samples.variants[1].extracts[6].clear();
  EXPECT_EQ(learner_check_of(samples).verdict, Verdict::error);
  EXPECT_THAT(learner_check_of(samples).notes, Contains(HasSubstr("on seed 7")));
  samples.variants[1].extracts[2] = sampled_for_learner(made_up_trips({.rows = 0}, 3, true), TripStudy().columns);
  EXPECT_THAT(learner_check_of(samples).notes, Contains(HasSubstr("on seed 3")));
  samples.variants[1].extracts.clear();
  EXPECT_THAT(learner_check_of(samples).notes, Contains(HasSubstr("proxy has no records")));
}

TEST(Indistinguishable, NamesThatReadAsNumbersInOneRunAreStillMatched) {
  const RecordTable as_numbers{{{"lane", {1, 2, 1, 2, 1, 2, 1, 2}}}};
  const RecordTable as_text{{{"lane", {1, 0, 1, 0, 1, 0, 1, 0}, {"2", "1"}}}};
  for (const RecordTable* first : {&as_numbers, &as_text}) {
    Samples samples{.variants = {{.name = "full"}, {.name = "proxy"}}};
    samples.variants[0].extracts.assign(8, sampled_for_learner(as_text, {"lane"}));
    samples.variants[1].extracts.assign(8, sampled_for_learner(as_numbers, {"lane"}));
    samples.variants[1].extracts[0] = sampled_for_learner(*first, {"lane"});
    const Check check = learner_check_of(samples, {"lane"});
    EXPECT_EQ(check.verdict, Verdict::pass);
    EXPECT_EQ(check.score->estimate, 0);
  }
}

TEST(Indistinguishable, TheSampleIsCappedEvenAndMeetsEveryPhase) {
  constexpr std::size_t period = 10;
  RecordTable table{{{"row", std::vector<double>(period * most_sampled_rows)}}};
  std::iota(table.columns[0].values.begin(), table.columns[0].values.end(), 0.0);
  const std::vector<double> rows = sampled_for_learner(table, {"row"}).begin()->second->columns[0].values;
  ASSERT_EQ(rows.size(), most_sampled_rows);
  std::vector<double> phases(period);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ASSERT_EQ(static_cast<std::size_t>(rows[i]) / period, i);
    ++phases[static_cast<std::size_t>(rows[i]) % period];
  }
  EXPECT_THAT(phases, testing::Each(testing::DoubleNear(200, 60)));
}

TEST(Indistinguishable, MistakesInTheGateAndTooFewSeedsAreRefused) {
  Problems problems;
  Config config{.source = Source("city.json", problems), .replicates = {8, 8}};
  Gate gate = learner_gate_on({"time_s", "zone"});
  gate.kind->check_written(gate, "gates[0]", config.source);
  gate.kind->check_config(gate, config);
  EXPECT_TRUE(problems.empty());

  gate = learner_gate_on({"time_s", "", "Time_S"});
  gate.settings.set("max", 3);
  config.replicates.first = 7;
  gate.kind->check_written(gate, "gates[0]", config.source);
  gate.kind->check_config(gate, config);
  Words places;
  for (const Problem& problem : problems.listed()) places.push_back(problem.place);
  EXPECT_THAT(places, testing::ElementsAre("gates[0].max", "gates[0].columns[1]", "gates[0].columns[2]", "replicates"));
}

TEST(Learner, FindsADifferenceThatNoColumnShowsAlone) {
  // Of six columns of coins, the last two agree in the candidate's rows, and disagree in the reference's.
  std::vector<std::vector<double>> columns;
  for (std::uint32_t run = 0; run < 10; ++run) {
    TripDraws draws(run / 2, 0);
    for (int column = 0; column < 5; ++column) {
      std::vector<double>& coins = columns.emplace_back();
      for (int pair = 0; pair < 200; ++pair) {
        const auto coin = static_cast<double>(draws.below(2));
        coins.insert(coins.end(), {coin, column == 4 ? 1 - coin : coin});
      }
    }
    std::vector<double> partner = columns.back();
    for (double& coin : partner) coin = run % 2 == 0 ? coin : 1 - coin;
    columns.push_back(std::move(partner));
  }
  std::array<std::vector<stats::RunCells>, 2> sides;
  for (std::size_t run = 0; run < 10; ++run) {
    stats::RunCells& cells = sides[run % 2].emplace_back();
    for (std::size_t column = 0; column < 6; ++column) cells.push_back({columns[6 * run + column]});
  }
  const stats::Learner learner{std::span(sides[0]).first(4), std::span(sides[1]).first(4)};
  EXPECT_EQ(learner.flagged_share(sides[0][4]), 1);
  EXPECT_EQ(learner.flagged_share(sides[1][4]), 0);
  EXPECT_GT(learner.column_shares()[4] + learner.column_shares()[5], 0.9);
}

}  // namespace
}  // namespace lodbench::runner
