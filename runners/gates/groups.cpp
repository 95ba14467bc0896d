#include "runners/gates/groups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "core/src/stats/distributions.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/gates/measuring.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/model/records/grouping.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_groups_ranked = 1000;

/// The candidate's value in each run, and the reference's. NaN where a run lacks the group.
using GroupValues = std::array<std::vector<double>, 2>;
/// A number, or else a text.
using GroupName = std::pair<double, std::string>;

struct MeasuredGroup {
  GroupFinding finding;
  stats::Evidence evidence;
  std::vector<Seed> worst_seeds;
  bool is_too_rare = false;
  bool is_one_sided = false;
};

/// Nothing if a run has no extract.
std::optional<std::map<GroupName, GroupValues>> values_by_group(const Gate& gate, const Samples& samples) {
  const std::string key = group_key(grouping_of(gate), gate.metric);
  const double absent = parse_reduction(gate.metric).adds_up() ? 0 : NAN;
  const std::array sides{find_named(samples.variants, gate.variant), find_named(samples.variants, gate.against)};
  GroupValues blank;
  for (std::size_t side = 0; side < 2 && sides[side] != nullptr; ++side)
    blank[side].assign(sides[side]->metrics.find(gate.metric)->values.size(), absent);
  std::map<GroupName, GroupValues> groups;
  for (std::size_t side = 0; side < 2; ++side) {
    for (std::size_t run = 0; run < blank[side].size(); ++run) {
      const RecordTable* table = sides[side]->extract(run, key);
      if (table == nullptr || table->columns.size() != 2) return std::nullopt;
      const RecordColumn& names = table->columns[0];
      for (std::size_t row = 0; row < table->rows(); ++row) {
        const double value = names.values[row];
        if (std::isnan(value)) return std::nullopt;
        const GroupName name =
            names.is_text() ? GroupName(0, names.labels[static_cast<std::size_t>(value)]) : GroupName(value, "");
        groups.try_emplace(name, blank).first->second[side][run] = table->columns[1].values[row];
      }
    }
  }
  return groups;
}

/// The runs that have the group, as samples of the gate's metric. Paired runs count only if both sides have it.
Samples samples_of_group(const Gate& gate, GroupValues values, const std::vector<Seed>& seeds) {
  Samples samples;
  for (std::size_t run = 0; run < seeds.size(); ++run) {
    const bool has_reference = !values[1].empty();
    if (!std::isnan(values[0][run]) && !(has_reference && std::isnan(values[1][run]))) {
      samples.seeds.push_back(seeds[run]);
    } else if (has_reference) {
      values[0][run] = values[1][run] = NAN;
    }
  }
  samples.variants = {{gate.variant, {{gate.metric, available_in(values[0])}}},
                      {gate.against, {{gate.metric, available_in(values[1])}}}};
  return samples;
}

/// A group that one side has in under half as large a share of its runs as the other is itself a difference.
void heed_presence(MeasuredGroup& group, const GroupValues& values) {
  const std::size_t own = available_in(values[0]).size();
  const std::size_t reference = available_in(values[1]).size();
  const std::size_t own_weight = own * values[1].size();
  const std::size_t reference_weight = reference * values[0].size();
  if (2 * std::min(own_weight, reference_weight) >= std::max(own_weight, reference_weight)) return;
  const bool is_own = own_weight > reference_weight;
  // Fisher's exact test, on both sides.
  const double p_presence =
      2 * stats::hypergeometric_upper_tail(is_own ? own : reference, values[is_own ? 0 : 1].size(), own + reference,
                                           values[0].size() + values[1].size());
  group.is_one_sided = true;
  group.evidence = {.p_pass = 1, .p_fail = std::min(2 * std::min(group.evidence.p_fail, p_presence), 1.0)};
}

MeasuredGroup measure_group(const Check& blank, const GroupValues& values, const std::vector<Seed>& seeds) {
  const Gate& gate = blank.gate;
  const auto mean_of = [](const std::vector<double>& present) { return present.empty() ? NAN : stats::mean(present); };
  MeasuredGroup group{.finding = {.mean = mean_of(available_in(values[0])),
                                  .reference_mean = mean_of(available_in(values[1])),
                                  .margin_share = NAN}};
  const Samples samples = samples_of_group(gate, values, seeds);
  Check check = gate.kind->measure(blank, {.samples = &samples});
  group.is_too_rare = check.verdict == Verdict::error;
  group.evidence = check.evidence.value_or(
      stats::Evidence{check.verdict == Verdict::pass ? 0.0 : 1.0, check.verdict == Verdict::fail ? 0.0 : 1.0});
  group.worst_seeds = check.worst_seeds;
  if (check.comparison) {
    const double difference = check.comparison->t_test.estimate;
    const double allowed = gate.margin().around(check.comparison->reference_mean, difference > 0);
    group.finding.margin_share = difference == 0 ? 0 : difference / allowed;
    group.worst_seeds = GatedValues(gate, samples).most_different_seeds(gate.margin().sides);
  }
  if (gate.compares_samples()) heed_presence(group, values);
  return group;
}

/// Of the hypothesis that fewer than `needed` of the p-values are of false hypotheses.
double partial_conjunction(std::vector<double> p_values, std::size_t needed) {
  for (double& p_value : p_values) p_value = std::isnan(p_value) ? 1 : p_value;
  const auto deciding = p_values.begin() + static_cast<std::ptrdiff_t>(needed - 1);
  std::ranges::nth_element(p_values, deciding);
  return std::min(*deciding * static_cast<double>(p_values.size() - needed + 1), 1.0);
}

/// How far the group strays in a direction that the gate objects to, in margins.
double harm_of(const MeasuredGroup& group, stats::Sides sides) {
  const double share = group.finding.margin_share;
  if (std::isnan(share)) return group.is_one_sided ? HUGE_VAL : 0;
  if (sides == stats::Sides::both) return std::abs(share);
  return sides == stats::Sides::not_higher ? share : -share;
}

Groups tally(std::vector<MeasuredGroup>& groups, const Check& check) {
  const auto count = static_cast<double>(groups.size());
  const double needed = std::clamp(std::ceil(check.gate.number("share").value_or(1) * count - 1e-9), 1.0, count);
  Groups tallied{
      .column = grouping_of(check.gate).column, .count = groups.size(), .needed = static_cast<std::size_t>(needed)};
  for (MeasuredGroup& group : groups) {
    if (group.evidence.p_pass * (count - needed + 1) <= check.levels.false_pass) {
      group.finding.verdict = Verdict::pass;
      ++tallied.passed;
    } else if (group.evidence.p_fail * needed <= check.levels.false_fail) {
      group.finding.verdict = Verdict::fail;
      ++tallied.failed;
    }
  }
  const stats::Sides sides = check.gate.margin().sides;
  std::ranges::stable_sort(groups, std::greater(), [sides](const MeasuredGroup& group) {
    return std::pair(group.finding.verdict, harm_of(group, sides));
  });
  for (std::size_t i = 0; i < std::min(groups.size(), most_groups_ranked); ++i)
    tallied.ranked.push_back(groups[i].finding);
  return tallied;
}

std::string name_of_group(const GroupName& name, const Grouping& grouping) {
  if (!name.second.empty()) return name.second;
  if (!grouping.width) return exact_text(name.first);
  return fmt::format("{:.12g} to {:.12g}", name.first, name.first + *grouping.width);
}

}  // namespace

Check measure_groups(Check check, const Samples& samples) {
  const GatedValues whole(check.gate, samples);
  if (whole.flaw) return in_error(std::move(check), *whole.flaw);
  const std::optional<std::map<GroupName, GroupValues>> values = values_by_group(check.gate, samples);
  if (!values || values->empty())
    return in_error(std::move(check),
                    values ? "no run has any group; check the column of \"by\"" : "the groups of some run are missing");

  const Grouping grouping = grouping_of(check.gate);
  std::vector<MeasuredGroup> groups;
  std::array<std::vector<double>, 2> p_values;
  for (const auto& [name, own] : *values) {
    MeasuredGroup& group = groups.emplace_back(measure_group(check, own, samples.seeds));
    group.finding.name = name_of_group(name, grouping);
    p_values[0].push_back(group.evidence.p_pass);
    p_values[1].push_back(group.evidence.p_fail);
  }
  const Groups& tallied = check.groups.emplace(tally(groups, check));
  check.count = check.gate.compares_samples() ? whole.count() : whole.candidate.size();
  if (check.gate.kind->judged == Judged::look_by_look) {
    check.evidence = {partial_conjunction(p_values[0], tallied.needed),
                      partial_conjunction(p_values[1], tallied.count - tallied.needed + 1)};
  } else {
    check.verdict = tallied.passed >= tallied.needed ? Verdict::pass : Verdict::fail;
  }
  if (tallied.passed >= tallied.needed) return check;
  check.worst_seeds = groups[0].worst_seeds;
  const auto one_sided = static_cast<std::size_t>(std::ranges::count_if(groups, &MeasuredGroup::is_one_sided));
  const auto rare = static_cast<std::size_t>(std::ranges::count_if(
      groups, [](const MeasuredGroup& group) { return group.is_too_rare && !group.is_one_sided; }));
  if (one_sided > 0)
    check.notes.push_back(fmt::format("only one side, or mostly one, has {}", counted(one_sided, "group")));
  if (rare > 0)
    check.notes.push_back(
        fmt::format("too few runs have {}; lower the share, or make larger groups", counted(rare, "group")));
  return check;
}

}  // namespace lodbench::runner
