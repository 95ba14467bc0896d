#include "runners/report/phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/support/text/numbers.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/model/records/grouping.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_seeds_listed = 3;
constexpr std::size_t most_groups_listed = 5;

std::string seeds_text(const std::vector<Seed>& seeds) {
  return fmt::format("seed{} {}", seeds.size() == 1 ? "" : "s", fmt::join(seeds, ", "));
}

std::string signed_text(double value) {
  return (value > 0 ? "+" : "") + rounded_text(value, 3);
}

std::string difference_text(const Gate& gate, const Comparison& comparison) {
  if (!comparison.ratio_interval || !comparison.is_relative_for(gate)) {
    return fmt::format("{} [{}, {}]", signed_text(comparison.t_test.estimate), signed_text(comparison.interval.low),
                       signed_text(comparison.interval.high));
  }
  const double percent = 100 * comparison.t_test.estimate / comparison.reference_mean;
  int decimals = gate.number("rel").value_or(1) < 0.001 ? 4 : 2;
  if (std::abs(percent) >= 10) decimals = 1;
  return fmt::format("{:+.{}f}% [{:+.{}f}, {:+.{}f}]", percent, decimals, 100 * (comparison.ratio_interval->low - 1),
                     decimals, 100 * (comparison.ratio_interval->high - 1), decimals);
}

std::string subject_of(const Gate& gate) {
  return gate.kind->subject(gate) + (gate.is_grouped() ? " by " + grouping_of(gate).column : "");
}

std::string score_text(const Score& score) {
  return fmt::format("{:.3f} [{:.3f}, {:.3f}]", score.estimate, score.interval.low, score.interval.high);
}

std::string groups_text(const Groups& groups) {
  return fmt::format("{} of {} pass{}", groups.passed, counted(groups.count, "group"),
                     groups.needed < groups.count ? fmt::format(", and {} must", groups.needed) : "");
}

bool is_unchanged(const Check& check) {
  return check.comparison && !check.comparison->t_test.varies() && check.comparison->t_test.estimate == 0;
}

bool is_explained(const Check& check, const GroupFinding& group) {
  const std::string start = fmt::format("{} = {}: ", check.groups->column, shortened(group.name, 80));
  return check.explanation && std::ranges::any_of(*check.explanation, [&start](const RowFinding& finding) {
           return finding.text.starts_with(start);
         });
}

/// Where to look for the cause.
Words leads_of(const Check& check) {
  Words leads;
  if (const auto& [accepted, tested] = check.revisions; !accepted.empty() && !check.is_across_worlds) {
    leads.push_back(accepted == tested
                        ? fmt::format("the baseline is of this same revision, {}, so look at what is not "
                                      "committed, and at the machine",
                                      accepted)
                        : fmt::format("the change lies in {}..{}; with --bisect, git bisect run finds it", accepted,
                                      tested.empty() ? "HEAD" : tested));
  }
  if (!check.worst_seeds.empty()) leads.push_back("worst: " + seeds_text(check.worst_seeds));
  const auto add = [&leads](std::string_view what, const std::string& first, std::size_t count) {
    leads.push_back(fmt::format("{}: {}{}", what, first,
                                count > 1 ? fmt::format(" and {} beside it", counted(count - 1, "other")) : ""));
  };
  if (!check.logs.empty()) add("logs", check.logs[0].file, check.logs.size());
  if (!check.outputs.empty()) add("outputs", check.outputs[0], check.outputs.size());
  return leads;
}

/// The tally, and the worst few groups that did not pass.
Words groups_story(const Check& check, const Groups& groups) {
  Words story{fmt::format("{}; {} shown to be outside, over {}; allowed in each: {}", groups_text(groups),
                          groups.failed, counted(check.count, "run"), check.gate.kind->allowed(check.gate))};
  const auto mean_text = [](double mean) { return std::isnan(mean) ? "none" : rounded_text(mean); };
  for (const GroupFinding& group : groups.ranked) {
    if (group.verdict == Verdict::pass || story.size() > most_groups_listed) break;
    if (is_explained(check, group)) continue;
    std::string& line =
        story.emplace_back(fmt::format("{} = {}: {}", groups.column, shortened(group.name, 80), mean_text(group.mean)));
    if (!check.gate.against.empty()) line += " against " + mean_text(group.reference_mean);
    if (group.reference_mean > 0 && !std::isnan(group.mean))
      line += fmt::format(" ({:+.1f}%)", 100 * (group.mean / group.reference_mean - 1));
    line += ", " + verdict_name(group.verdict);
  }
  return story;
}

std::string p_text(const stats::Difference& test) {
  if (!test.varies()) return "-";
  return test.p_value() < 0.001 ? "<.001" : fmt::format("{:.{}f}", test.p_value(), test.p_value() < 0.01 ? 3 : 2);
}

std::string range_text(const stats::Interval& range) {
  return range.low == range.high ? rounded_text(range.low)
                                 : rounded_text(range.low) + " to " + rounded_text(range.high);
}

double mean_time_s(const Experiment& experiment, const Check& check, const std::string& name) {
  const std::vector<double>& times =
      experiment.observation.of(name).on_clock(check.gate.text("clock"), check.gate.text("of"));
  return times.empty() ? 0 : stats::mean(times);
}

Words check_row(const Check& check, const Experiment& experiment) {
  const Gate& gate = check.gate;
  const bool is_usual_reference = gate.against.empty() || gate.against == experiment.samples.variants[0].name;
  Words row{verdict_name(check.verdict), subject_of(gate), gate.variant};
  if (check.is_against_baseline() || !is_usual_reference)
    row[2] += " vs " + (check.is_against_baseline() ? "baseline" : gate.against);
  if (const std::optional<Comparison>& found = check.comparison) {
    const bool paired = found->pairing == stats::Pairing::paired;
    row.insert(row.end(), {rounded_text(found->reference_mean), rounded_text(found->mean),
                           difference_text(gate, *found), gate.kind->allowed(gate),
                           fmt::format("{} / {}", paired ? p_text(found->t_test) : "-", p_text(found->welch_test))});
  } else if (check.speed) {
    row.insert(row.end(), {duration_text(mean_time_s(experiment, check, gate.against)),
                           duration_text(mean_time_s(experiment, check, gate.variant)), times_text(check.speed->ratio),
                           gate.kind->allowed(gate), ""});
  } else if (check.score || check.groups) {
    row.insert(row.end(), {"", "", check.score ? score_text(*check.score) : groups_text(*check.groups),
                           gate.kind->allowed(gate), ""});
  } else if (check.exponent) {
    row.insert(row.end(), {"", "", exponent_text(*check.exponent), gate.kind->allowed(gate), ""});
  } else {
    row.insert(row.end(), {"", check.range ? range_text(*check.range) : "", "", gate.kind->allowed(gate), ""});
  }
  row.push_back(check.count > 0 ? fmt::to_string(check.count) : "");
  return row;
}

std::string series_text(const Series* series, bool list_values) {
  if (series == nullptr || series->values.empty()) return "-";
  if (!list_values && series->values.size() > 1) {
    return fmt::format("{} ± {}", rounded_text(stats::mean(series->values)),
                       rounded_text(stats::standard_deviation(series->values), 2));
  }
  Words values;
  for (const double value : series->values) values.push_back(rounded_text(value));
  return joined(values, ", ");
}

}  // namespace

bool is_folded(const Check& check) {
  // Whoever changed the world wants to see all that it did.
  return check.family == Family::baseline && check.verdict == Verdict::pass &&
         (!check.is_across_worlds || is_unchanged(check));
}

std::string baseline_line(const Experiment& experiment) {
  std::size_t passed = 0;
  std::size_t unchanged = 0;
  for (const Check& check : experiment.checks) {
    if (!is_folded(check)) continue;
    ++passed;
    if (is_unchanged(check)) ++unchanged;
  }
  return passed == 0 ? ""
                     : fmt::format("Against the baseline: {} passed, {} of them unchanged on every seed",
                                   counted(passed, "check"), unchanged);
}

Table check_table(const Experiment& experiment) {
  Table table{{"verdict", "check", "variant", "reference", "value", "difference [interval]", "allowed",
               "p paired / Welch", "n"}};
  for (const Check& check : experiment.checks) {
    if (!is_folded(check)) table.push_back(check_row(check, experiment));
  }
  return table;
}

Table metric_table(const Experiment& experiment) {
  const bool list_values = !experiment.samples.seeds.empty() && experiment.samples.seeds.size() <= most_seeds_listed;
  Table table{{list_values ? seeds_text(experiment.samples.seeds) : "mean ± standard deviation"}};
  Words metrics;
  std::set<std::string> seen;
  for (const VariantSamples& variant : experiment.samples.variants) {
    table[0].push_back(variant.name);
    for (const Series& series : variant.metrics) {
      if (seen.insert(series.name).second) metrics.push_back(series.name);
    }
  }
  for (const std::string& metric : metrics) {
    Words& row = table.emplace_back(Words{metric});
    for (const VariantSamples& variant : experiment.samples.variants)
      row.push_back(series_text(variant.metrics.find_exactly(metric), list_values));
  }
  return table;
}

std::string check_title(const Check& check) {
  const Gate& gate = check.gate;
  return fmt::format("{} of {}{}", subject_of(gate), gate.variant,
                     gate.against.empty() ? "" : " against " + gate.against);
}

std::string check_finding(const Check& check, const Experiment& experiment) {
  const Words row = check_row(check, experiment);
  const std::string& found = row[5].empty() ? row[4] : row[5];
  return (found.empty() ? "" : found + "; ") + "allowed " + row[6];
}

Words check_story(const Check& check) {
  Words story;
  const std::string allowed = check.gate.kind->allowed(check.gate);
  if (const std::optional<Comparison>& found = check.comparison) {
    story.push_back(fmt::format("{} against {}: {} at {}% confidence over {}; allowed: {}", rounded_text(found->mean),
                                rounded_text(found->reference_mean), difference_text(check.gate, *found),
                                rounded_text(100 * found->confidence), counted(check.count, "run"), allowed));
  } else if (check.speed) {
    story.push_back(fmt::format("{} in total and {} in the median pair; {} of {} reached the allowed {}",
                                times_text(check.speed->ratio), times_text(check.speed->median_ratio),
                                check.speed->pairs_faster, counted(check.count, "pair"), allowed));
  } else if (check.exponent) {
    story.push_back(fmt::format("{} at {}% confidence, from {} to {}, and {:.2f} between the two largest; allowed: {}",
                                exponent_text(*check.exponent), rounded_text(100 * check.exponent->confidence),
                                rounded_text(check.exponent->sizes.low), rounded_text(check.exponent->sizes.high),
                                check.exponent->last_slope, allowed));
  } else if (check.score) {
    story.push_back(fmt::format("{} {} at {}% confidence over {}; allowed: {}", check.score->name,
                                score_text(*check.score), rounded_text(100 * check.score->confidence),
                                counted(check.count, "run"), allowed));
  } else if (check.groups) {
    story = groups_story(check, *check.groups);
  } else if (check.range) {
    story.push_back(fmt::format("found {}; allowed: {}", range_text(*check.range), allowed));
  } else if (check.verdict == Verdict::skipped && check.notes.empty()) {
    story.emplace_back("not timed");
  }
  if (check.explanation && !story.empty()) {
    // They go straight after the estimate.
    Words found;
    for (const RowFinding& finding : *check.explanation) found.push_back(finding.text);
    story.insert(story.begin() + 1, found.begin(), found.end());
  }
  if (check.accepted_ratio) story.push_back("the baseline has " + times_text(*check.accepted_ratio));
  story.insert(story.end(), check.notes.begin(), check.notes.end());
  std::ranges::move(leads_of(check), std::back_inserter(story));
  return story;
}

bool needs_telling(const Check& check, const Experiment& experiment) {
  // The trials that failed tell why it could not be judged.
  if (check.verdict == Verdict::error && !experiment.trouble().failures.empty()) return false;
  // One that the time limit left without any data has no story, and nor has one on a single run.
  const bool has_data = check.evidence || check.verdict == Verdict::fail;
  return (check.verdict > Verdict::pass && has_data) || (check.groups && check.groups->failed > 0) ||
         std::ranges::any_of(check.notes, [](const std::string& note) { return note != constant_metric_note; });
}

Words failure_story(const TrialFailure& failure) {
  Words story{fmt::format("{} failed on seed {}: {}", failure.variant, failure.seed, failure.message)};
  const TrialOrigin& origin = failure.origin;
  if (!origin.command.empty()) story.push_back("command: " + origin.command);
  if (!origin.log.empty()) story.push_back("log: " + origin.log);
  if (!failure.outputs.empty()) story.push_back("outputs: " + failure.outputs);
  if (!origin.stderr_end.empty()) story.push_back("the end of its stderr:\n" + origin.stderr_end);
  return story;
}

std::string facts_line(const Experiment& experiment) {
  Words facts;
  for (const auto& [key, value] : experiment.setup.facts) {
    facts.push_back(key + " " +
                    (value.is_number() ? rounded_text(value.number(), 3) : value.text_or(to_json_line(value))));
  }
  return joined(facts, ", ");
}

std::string context_line(const Result& result) {
  Words parts;
  for (const char* key : {"version", "revision", "time", "compiler", "cpu", "simd"}) {
    if (result.context[key].is_text()) parts.push_back(fmt::format("{} {}", key, result.context[key].text()));
  }
  if (const std::size_t shards = result.context["shards"].items().size(); shards > 0)
    parts.push_back("merged from " + counted(shards, "shard"));
  return joined(parts, "; ");
}

std::string tally_line(const Result& result) {
  std::map<Verdict, std::size_t> counts;
  std::size_t failures = 0;
  for (const Experiment& experiment : result.experiments) {
    failures += experiment.trouble().failures.size();
    for (const Check& check : experiment.checks) ++counts[check.verdict];
  }
  Words parts;
  for (const auto& [verdict, word] : {std::pair(Verdict::pass, "passed"),
                                      {Verdict::fail, "failed"},
                                      {Verdict::inconclusive, "inconclusive"},
                                      {Verdict::error, "not judged"},
                                      {Verdict::skipped, "skipped"}}) {
    if (counts[verdict] > 0)
      parts.push_back(fmt::format(
          "{} {}", parts.empty() ? counted(counts[verdict], "check") : fmt::to_string(counts[verdict]), word));
  }
  if (failures > 0) parts.push_back(counted(failures, "trial") + " failed");
  if (trouble_of(result.experiments).cut_short) parts.emplace_back("out of time");
  if (parts.empty() && !result.hunt.empty())
    return "the hunt found no fault in " + counted(result.hunt["worlds"].items().size(), "world");
  return parts.empty() ? "measured only" : joined(parts, ", ");
}

Words caveats(const Result& result) {
  Words lines = result.warnings;
  std::optional<std::size_t> fewest_seeds;
  for (const Experiment& experiment : result.experiments) {
    if (experiment.trouble().cut_short)
      lines.push_back(fmt::format("Warning: the time limit ended {} after {}.", experiment.setup.label,
                                  counted(experiment.samples.seeds.size(), "seed")));
    for (const Check& check : experiment.checks) {
      if (check.only_warns()) {
        lines.push_back(fmt::format("Warning: in {}, the timing is inconclusive for {}.", experiment.setup.label,
                                    check_title(check)));
      }
      if (check.family != Family::timing && check.verdict == Verdict::pass)
        fewest_seeds = std::min(fewest_seeds.value_or(check.count), check.count);
    }
  }
  if (fewest_seeds && result.verdict() == Verdict::pass) {
    // The exact form of the rule of three.
    const double unseen = 1 - std::pow(0.05, 1 / static_cast<double>(*fewest_seeds));
    lines.push_back(fmt::format("A fault that shows in under {}% of runs could hide from {}.",
                                rounded_text(100 * unseen, 2), counted(*fewest_seeds, "clean run")));
  }
  return lines;
}

}  // namespace lodbench::runner
