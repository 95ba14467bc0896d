#include "runners/workflows/selfcheck/findings.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/support/text/encoding.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/config/declarations.hpp"
#include "runners/report/columns.hpp"

namespace lodbench::runner {
namespace {

Record outcomes_record(const Outcomes& outcomes) {
  const auto tries = static_cast<double>(outcomes.tries);
  return {{"tries", outcomes.tries},
          {"false_alarm_rate", static_cast<double>(outcomes.failed) / tries},
          {"pass_rate", static_cast<double>(outcomes.passed) / tries}};
}

std::string percent(const Value& share) {
  return rounded_text(100 * share.number(), 3) + "%";
}

std::string outcomes_line(std::string_view what, const Value& outcomes) {
  return fmt::format("  {}: false alarms in {} of {} tries; a pass in {}\n", what,
                     percent(outcomes["false_alarm_rate"]), outcomes["tries"].integer(),
                     percent(outcomes["pass_rate"]));
}

/// A size of difference, in the terms in which the check's margin was given.
std::string size_text(const Value& check, const char* key) {
  const double reference = std::abs(check["reference_mean"].number());
  if (!check[key].is_number()) return "-";
  return check["abs"].optional_number().value_or(0) > 0 || reference == 0 ? rounded_text(check[key].number(), 3)
                                                                          : percent(check[key].number() / reference);
}

}  // namespace

Record findings_record(const std::string& name, const Stage& stage, const Rehearsal& rehearsal, const Budget& budget) {
  const double level = stage.rates.false_pass / static_cast<double>(stage.looks.size());
  std::optional<double> affordable;
  if (budget.seed_s)
    affordable = std::min(most_replicates,
                          std::floor(60 * budget.minutes * static_cast<double>(budget.threads) / *budget.seed_s));

  List checks;
  for (const CheckPower& power : rehearsal.checks) {
    Record check = gate_to_record(power.gate);
    check.append("experiment", power.label);
    check.append("reference_mean", power.reference_mean);
    check.append("margin", power.gate.margin().around(power.reference_mean));
    check.append("noise", power.noise);
    check.append("without_drift", outcomes_record(power.without_drift));
    check.append("smallest_drift_caught", power.smallest_caught);
    check.append("provable_margin", provable_margin(power.noise, static_cast<double>(stage.looks.back()), level));
    check.append("provable_margin_in_budget",
                 affordable >= 2 ? Value(provable_margin(power.noise, *affordable, level)) : Value());
    checks.emplace_back(std::move(check));
  }
  return {
      {"name", name},
      {"looks", to_list(stage.looks)},
      {"against_itself", outcomes_record(rehearsal.against_itself)},
      {"without_drift", rehearsal.without_drift ? Value(outcomes_record(*rehearsal.without_drift)) : Value()},
      {"budget",
       Record{
           {"minutes", budget.minutes}, {"threads", budget.threads}, {"seed_s", budget.seed_s}, {"seeds", affordable}}},
      {"checks", std::move(checks)}};
}

std::string findings_text(const Record& findings) {
  const Value& budget = findings["budget"];
  const std::int64_t most_seeds = findings["looks"].list().back().integer();
  std::string text = fmt::format("{}: {} on up to {} seeds\n", printable(findings["name"].text()),
                                 counted(findings["checks"].list().size(), "check"), most_seeds);
  text += outcomes_line("The reference against itself on other seeds", findings["against_itself"]);
  if (findings["without_drift"].is_record())
    text += outcomes_line("The candidates with their drift taken out", findings["without_drift"]);

  const std::string minutes = rounded_text(budget["minutes"].number()) + " min";
  std::vector<Words> rows{{"experiment", "metric", "variant", "margin", "passes at no drift", "drift caught",
                           fmt::format("provable in {} seeds", most_seeds), "in " + minutes}};
  const bool has_one_experiment =
      findings["checks"].list().front()["experiment"] == findings["checks"].list().back()["experiment"];
  for (const Value& check : findings["checks"].list()) {
    rows.push_back({has_one_experiment ? "" : check["experiment"].text(), check["metric"].text(),
                    check["variant"] == check["against"] ? "" : check["variant"].text(), size_text(check, "margin"),
                    percent(check["without_drift"]["pass_rate"]), size_text(check, "smallest_drift_caught"),
                    size_text(check, "provable_margin"),
                    budget["seeds"].is_number() ? size_text(check, "provable_margin_in_budget") : ""});
  }
  for (const std::string& line : aligned(rows)) text += "  " + line + "\n";
  text += "  A drift is caught if it fails 9 runs in 10, and a margin is provable if no drift passes it as often.\n";
  if (!budget["seeds"].is_number())
    return text + "  Pass --seconds-per-run to learn what a number of minutes can prove.\n";
  return text + fmt::format("  At {} a seed, {} on {} buy {} seeds.\n", duration_text(budget["seed_s"].number()),
                            minutes, counted(budget["threads"].integer<std::size_t>(), "thread"),
                            budget["seeds"].integer());
}

}  // namespace lodbench::runner
