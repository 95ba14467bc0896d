#include "runners/formats/stored/history_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/src/stats/describe.hpp"
#include "core/support/hash.hpp"
#include "core/support/text/encoding.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/json/lines.hpp"
#include "runners/formats/stored/stored.hpp"
#include "runners/model/baseline.hpp"
#include "runners/model/scaling.hpp"
#include "runners/platform/append_file.hpp"

namespace lodbench::runner {
namespace {

constexpr int digits_kept = 6;

std::string hash_of(const Value& value) {
  return fmt::format("{:016x}", Hash().add_bytes(to_json_line(value)).value());
}

List rounded(const std::vector<double>& values) {
  List list(values.size());
  std::ranges::transform(values, list.begin(), [](double value) {
    return std::isfinite(value) ? round_to_digits(value, digits_kept) : value;
  });
  return list;
}

Record variant_line(const Experiment& experiment, std::size_t index) {
  const VariantSetup& variant = experiment.setup.variants[index];
  std::set<std::string> gated_names;
  for (const Check& check : experiment.checks) {
    if (check.family == Family::fidelity) gated_names.insert(check.gate.metric);
  }
  Record metrics;
  List gated;
  for (const Series& series : experiment.samples.variants[index].metrics) {
    metrics.append(series.name, rounded(series.values));
    if (gated_names.contains(series.name)) gated.emplace_back(series.name);
  }
  return {{"name", variant.name},
          {"settings", hash_of(variant.settings)},
          {"metrics", std::move(metrics)},
          {"gated", std::move(gated)},
          {"time_s", rounded(costs_of(experiment, variant.name, ""))}};
}

Record line_of(const Result& result) {
  List experiments;
  for (const Experiment& experiment : result.experiments) {
    if (experiment.trouble().any()) continue;
    List variants;
    for (std::size_t i = 0; i < experiment.setup.variants.size(); ++i)
      variants.emplace_back(variant_line(experiment, i));
    experiments.emplace_back(
        Record{{"label", experiment.setup.label},
               {"world", hash_of(experiment.setup.world)},
               {"machine",
                experiment.observation.timed_on.empty() ? machine_of(result.context) : experiment.observation.timed_on},
               {"slice_s", experiment.setup.config["timing"]["slice_s"]},
               {"seeds", seeds_to_list(experiment.samples.seeds)},
               {"variants", std::move(variants)}});
  }
  return {{"format", history_format},
          {"format_version", history_format_version},
          {"run", hash_of(List{result.context, experiments})},
          {"time", result.context["time"]},
          {"revision", revision_of(result.context).empty() ? Value() : Value(revision_of(result.context))},
          {"verdict", verdict_name(result.verdict())},
          {"experiments", std::move(experiments)}};
}

/// Calls `visit` with each run. A line that is no JSON was cut off, or is a merge's marker, and only gives a warning.
Words each_run(std::string_view text, const std::string& file, Problems& problems,
               const std::function<void(const Stored&)>& visit) {
  Words warnings;
  bool has_runs = false;
  each_json_line(text, [&](const JsonLine& line) {
    Problems syntax;
    const Value run = parse_json(line.text, file, syntax).value_or(Value());
    const Stored stored(run, file, problems, fmt::format("line {}", line.number));
    if (run.is_null() && (has_runs || line.text.find(history_format) != std::string_view::npos)) {
      warnings.push_back(fmt::format("Warning: line {} is damaged, and was left out.", line.number));
    } else if (stored.has_format(history_format, history_format_version)) {
      has_runs = true;
      visit(stored);
    }
    return stored.is_sound();
  });
  return warnings;
}

struct NightlyMean {
  /// NaN if there are no values.
  double value = NAN;
  double standard_error = 0;
};

NightlyMean mean_of(const Stored& list) {
  const std::vector<double> values = list.numbers();
  if (values.size() < 2) return {values.empty() ? NAN : values[0]};
  return {stats::mean(values), std::sqrt(stats::variance(values) / static_cast<double>(values.size()))};
}

NightlyMean ratio_of(const NightlyMean& above, const NightlyMean& below) {
  const double ratio = above.value / below.value;
  return {ratio, ratio * std::hypot(above.standard_error / above.value, below.standard_error / below.value)};
}

/// `last_run` is the latest of the whole history.
Trend with_steps(Trend trend, std::size_t last_run) {
  const auto steps_in_first = [&trend](std::size_t count) {
    return stats::find_steps(stats::Sample(trend.values).first(count),
                             {stats::Sample(trend.standard_errors).first(count), trend.machine.empty()});
  };
  trend.steps = steps_in_first(trend.values.size());
  if (trend.steps.empty() || trend.runs.back() != last_run) return trend;
  // A step near the threshold can come and go, and its place can shift by a few nights.
  const stats::Step& last = trend.steps.back();
  const auto is_the_same = [&last](const stats::Step& earlier) {
    return (earlier.after > earlier.before) == (last.after > last.before) &&
           std::max(earlier.index, last.index) - std::min(earlier.index, last.index) < stats::least_step_side;
  };
  trend.has_new_step = true;
  for (std::size_t back = 1; back <= stats::least_step_side && last.index + back < trend.values.size(); ++back)
    trend.has_new_step =
        trend.has_new_step && std::ranges::none_of(steps_in_first(trend.values.size() - back), is_the_same);
  return trend;
}

class TrendMaker {
 public:
  void add_run(const Stored& run) {
    for (const Stored& experiment : run.required("experiments").items()) {
      const std::vector<Stored> variants = experiment.required("variants").items();
      for (const Stored& variant : variants) add_variant(experiment, variant, variants[0]);
    }
    history_.runs.push_back({run["time"].text(), run["revision"].text(), run["verdict"].text()});
  }

  /// Jobs need not add their runs in the order in which they started.
  History take() && {
    std::vector<std::size_t> order(history_.runs.size());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;
    std::ranges::stable_sort(order, {},
                             [this](std::size_t run) -> const std::string& { return history_.runs[run].time; });
    std::vector<std::size_t> places(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) places[order[i]] = i;
    std::ranges::stable_sort(history_.runs, {}, &PastRun::time);
    for (Trend& trend : history_.trends) {
      std::map<std::size_t, NightlyMean> by_time;
      for (std::size_t i = 0; i < trend.runs.size(); ++i)
        by_time[places[trend.runs[i]]] = {trend.values[i], trend.standard_errors[i]};
      trend.runs.clear();
      trend.values.clear();
      trend.standard_errors.clear();
      for (const auto& [run, mean] : by_time) add_night(trend, run, mean);
      trend = with_steps(std::move(trend), history_.runs.size() - 1);
    }
    return std::move(history_);
  }

 private:
  static void add_night(Trend& trend, std::size_t run, const NightlyMean& mean) {
    trend.runs.push_back(run);
    trend.values.push_back(mean.value);
    trend.standard_errors.push_back(std::isfinite(mean.standard_error) ? mean.standard_error : 0);
  }

  void add_variant(const Stored& experiment, const Stored& variant, const Stored& reference) {
    const auto add = [&](const std::string& quantity, const NightlyMean& mean, const Record& machine,
                         bool is_prominent) {
      if (!std::isfinite(mean.value)) return;
      Words parts;
      for (const Field& field : machine) parts.push_back(field.value.text_or(""));
      const Trend named{experiment["label"].text(), variant["name"].text(), quantity, joined(parts, ", ")};
      const Words key{named.experiment,
                      named.variant,
                      quantity,
                      named.machine,
                      experiment["world"].text(),
                      variant["settings"].text(),
                      machine.empty() ? "" : to_json_line(experiment["slice_s"].number())};
      const auto [entry, is_new] = trend_of_.try_emplace(key, history_.trends.size());
      Trend& trend = is_new ? history_.trends.emplace_back(named) : history_.trends[entry->second];
      trend.is_prominent = is_prominent;
      add_night(trend, history_.runs.size(), mean);
    };
    const Words gated = variant["gated"].texts();
    add(std::string(time_name), mean_of(variant["time_s"]), experiment["machine"].record(), true);
    if (&variant != &reference)
      add("speed-up", ratio_of(mean_of(reference["time_s"]), mean_of(variant["time_s"])),
          experiment["machine"].record(), true);
    for (const auto& [name, values] : variant["metrics"].fields())
      add(name, mean_of(values), {}, std::ranges::count(gated, name) > 0);
  }

  History history_;
  std::map<Words, std::size_t> trend_of_;
};

}  // namespace

bool add_to_history(const Result& result, const std::filesystem::path& file, Problems& problems) {
  const Record line = line_of(result);
  if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path());
  AppendFile history(file, AppendFile::Wait::yes);
  const std::string text = read_file(file.string());
  if (text.find('\0') != std::string::npos ||
      (text.find('\r') != std::string::npos && text.find('\n') == std::string::npos)) {
    problems.add({file.string(), "", "nothing can be added to it as it is saved; save it as UTF-8, with line feeds"});
    return false;
  }
  bool is_there = false;
  each_run(to_utf8(text), file.string(), problems,
           [&](const Stored& run) { is_there = is_there || run["run"].value() == line["run"]; });
  if (is_there || !problems.empty()) return false;
  history.append((text.empty() || text.ends_with('\n') ? "" : "\n") + to_json_line(line) + '\n');
  history.sync();
  return true;
}

std::optional<History> read_history(const std::string& file, Problems& problems) {
  const std::optional<std::string> text = read_text_file(file, problems);
  if (!text) return std::nullopt;
  TrendMaker maker;
  Words warnings = each_run(*text, file, problems, [&maker](const Stored& run) { maker.add_run(run); });
  History history = std::move(maker).take();
  history.warnings = std::move(warnings);
  if (history.runs.empty() && problems.empty())
    problems.add({file, "", "it holds no runs; add one with \"history add\""});
  return problems.empty() ? std::optional(std::move(history)) : std::nullopt;
}

}  // namespace lodbench::runner
