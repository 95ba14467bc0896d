#include "runners/workflows/compare/captures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/support/text/numbers.hpp"
#include "runners/formats/records/read_records.hpp"
#include "runners/gates/explain/explain.hpp"
#include "runners/gates/judge.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/model/pictures.hpp"
#include "runners/model/records/context_rows.hpp"
#include "runners/model/records/digest.hpp"
#include "runners/platform/parallel.hpp"
#include "runners/trials/gather.hpp"
#include "runners/workflows/compare/run_files.hpp"

namespace lodbench::runner {
namespace {

/// Each holds a few columns of a run in memory.
constexpr std::size_t most_files_at_once = 6;
constexpr std::string_view compared_table = "records";

class RecordComparison {
 public:
  RecordComparison(Session& session, const MatchSettings& settings)
      : session_(session), settings_(settings), rows_{session.options.where, session.options.skip, true} {}

  Result compare() && {
    for (std::size_t side = 0; side < 2; ++side)
      files_[side] =
          run_files(session_.options.paths[side], session_.options.records, result_.warnings, session_.problems);
    if (!session_.problems.empty()) return {};
    are_captures_ = kind_of_records(files_[0][0]) == RecordsKind::capture;
    const std::vector<Gate> gates = chosen_gates();
    const Words shown = ungated_reductions(gates);
    RecordNeeds needs;
    try {
      needs = with_context_rows(record_needs(gates, shown, {std::string(compared_table)}), gates,
                                files_[0].size() + files_[1].size());
    } catch (const std::runtime_error& error) {
      session_.problems.add({settings_.gates_file, "gates", error.what()});
    }
    if (!session_.problems.empty()) return {};

    const Setup setup{.name = "records",
                      .label = are_captures_ ? "frames" : "records",
                      .variants = {{.name = "old"}, {.name = "new"}}};
    Experiment experiment{setup, no_samples(setup)};
    for (std::size_t side = 0; side < 2; ++side) add_runs(side, needs, experiment.samples);
    if (!session_.problems.empty()) return {};
    result_.experiments = {judged(std::move(experiment), gates)};
    return std::move(result_);
  }

 private:
  static std::optional<RunTables> tables_of(std::optional<RecordsFile> found, Words& notes) {
    if (!found) return std::nullopt;
    notes = std::move(found->notes);
    RunTables run{{{std::string(compared_table), std::move(found->all_columns)}}};
    run.tables.push_back(std::move(found->table));
    return run;
  }

  /// Where the user names no reductions, this run decides which there are.
  std::optional<RunTables> first_run() {
    Words notes;
    const std::string frames(frame_time_column);
    return tables_of(read_records(files_[0][0], are_captures_ ? std::optional(std::set{frames}) : std::nullopt, rows_,
                                  session_.problems),
                     notes);
  }

  /// Those that are shown beside the gates, or that a pattern may match.
  Words ungated_reductions(const std::vector<Gate>& gates) {
    Words metrics = are_captures_ ? Words{"count()", "sum(frame_ms)", "low1(frame_ms)"} : Words();
    if (!settings_.gates || std::ranges::none_of(gates, is_metric_pattern, &Gate::metric)) return metrics;
    if (const std::optional<RunTables> first = first_run())
      std::ranges::copy(usual_reductions(*first, result_.warnings), std::back_inserter(metrics));
    return metrics;
  }

  std::vector<Gate> usual_gates() {
    const std::optional<RunTables> first = first_run();
    if (!first) return {};
    const Gate usual = gates_of(settings_)[0];
    std::vector<Gate> gates;
    if (!are_captures_) {
      for (const std::string& metric : usual_reductions(*first, result_.warnings))
        gates.emplace_back(usual).metric = metric;
      return gates;
    }
    const Trial trial = with_records({}, record_needs({}, {"median(frame_ms)"}, {}), *first);
    const double hitch_ms = round_to_digits(hitch_factor * trial.metrics.begin()->value.number(), 2);
    const bool has_own_margin = settings_.rel || settings_.abs;
    return {{.kind = &no_higher_gate(), .metric = "mean(frame_ms)", .settings = usual.settings},
            {.kind = &no_higher_gate(),
             .metric = "p99(frame_ms)",
             .settings = has_own_margin ? usual.settings : Record{{"rel", 0.1}}},
            {.kind = &no_higher_gate(),
             .metric = fmt::format("count(frame_ms > {})", exact_text(hitch_ms)),
             .settings = {{"rel", 0.25}, {"abs", 1}}}};
  }

  std::vector<Gate> chosen_gates() {
    std::vector<Gate> gates = settings_.gates ? *settings_.gates : usual_gates();
    const SampleInput ignoring{"", session_.options.ignored, session_.problems};
    std::erase_if(gates, [&](const Gate& gate) {
      return ignoring.ignores(gate.metric) ||
             (!settings_.gates && ignoring.ignores(parse_reduction(gate.metric).column));
    });
    for (Gate& gate : gates) {
      if (gate.kind->has_metric && !looks_like_reduction(gate.metric) && !is_metric_pattern(gate.metric)) {
        session_.problems.add(
            {settings_.gates_file, "gates",
             fmt::format("each file is one run, so \"{0}\" is a column; reduce it to a number, as in mean({0})",
                         gate.metric)});
      }
      if (gate.variant != "old") gate.variant = "new";
      gate.against = gate.compares_samples() ? "old" : "";
    }
    if (gates.empty() && !settings_.gates && session_.problems.empty())
      session_.problems.add({files_[0][0], "", "nothing in it would be checked; ignore less, or give --gates"});
    return gates;
  }

  void add_runs(std::size_t side, const RecordNeeds& needs, Samples& samples) {
    const Words& files = files_[side];
    std::vector<Trial> runs(files.size());
    std::vector<Problems> found(files.size());
    parallel_for_on(std::min(session_.threads(), most_files_at_once), JobOrder::rising)(
        files.size(), [&](std::size_t i) {
          try {
            std::optional<RunTables> tables = tables_of(
                read_needed_records(files[i], needs, std::string(compared_table), rows_, found[i]), runs[i].notes);
            if (!tables) return;
            tables->seed = i;
            runs[i] = with_records(runs[i], needs, *tables);
          } catch (const std::runtime_error& error) {
            found[i].add({files[i], "", error.what()});
          }
        });
    // The same mistake is usually in every file.
    if (const auto first = std::ranges::find_if_not(found, &Problems::empty); first != found.end()) {
      for (const Problem& problem : first->listed()) session_.problems.add(problem);
      return;
    }
    VariantSamples& variant = samples.variants[side];
    variant.run_names = files;
    for (const Recipe& reduction : needs.reductions) {
      Series series{reduction.key};
      for (const Trial& run : runs) series.values.push_back(run.metrics[reduction.key].number());
      variant.metrics.add(std::move(series));
    }
    for (const Trial& run : runs) keep_records_of(run, side, samples);
  }

  Experiment judged(Experiment experiment, const std::vector<Gate>& gates) {
    const std::size_t runs = std::min(files_[0].size(), files_[1].size());
    std::vector<Check> undecidable;
    for (const Gate& gate : gates)
      (runs < 2 && gate.compares_samples() ? undecidable : experiment.checks).push_back(open_check(gate));
    experiment = std::move(judge_once({std::move(experiment)}, ErrorRates())[0]);
    experiment.checks = with_explanations(std::move(experiment.checks), experiment.samples);
    for (Check& check : undecidable) check.count = runs;
    experiment.checks.insert(experiment.checks.end(), undecidable.begin(), undecidable.end());
    if (!undecidable.empty()) {
      result_.warnings.emplace_back(
          "One run cannot show how much runs differ by chance, so only a limit can decide. A comparison needs at "
          "least 2 runs a side, and about 10 to pass: give a folder with a file for each.");
    }
    experiment.pictures = pictures_of(experiment.samples, gated_columns(gates));
    experiment.setup.facts = {{"old_runs", files_[0].size()}, {"new_runs", files_[1].size()}};
    for (const Series& before : experiment.samples.variants[0].metrics) {
      const auto shows_it = [&before](const Check& check) {
        return check.gate.metric == before.name && check.comparison;
      };
      if (std::ranges::any_of(experiment.checks, shows_it)) continue;
      experiment.remarks.push_back(
          fmt::format("{}: old {}, new {}", before.name, rounded_text(stats::mean(before.values)),
                      rounded_text(stats::mean(experiment.samples.series("new", before.name)->values))));
    }
    if (are_captures_) warn_of_captures(experiment.samples);
    return experiment;
  }

  void warn_of_captures(const Samples& samples) {
    const auto differs = [&samples](const std::string& metric) {
      return std::abs(std::log(stats::mean(samples.series("new", metric)->values) /
                               stats::mean(samples.series("old", metric)->values))) > 0.1;
    };
    if (differs("count()") && differs("sum(frame_ms)")) {
      result_.warnings.emplace_back(
          "Warning: the old and the new captures differ both in length and in frames, so a count of hitches may "
          "mislead. Capture the same scene for the same time.");
    }
    result_.warnings.emplace_back(
        "Note: a change in the machine between the two sets of captures looks like a change in the build; capture them "
        "in turn.");
  }

  Session& session_;
  const MatchSettings& settings_;
  RowSelection rows_;
  /// The old runs and the new.
  std::array<Words, 2> files_;
  bool are_captures_ = false;
  Result result_;
};

}  // namespace

bool compares_records(const Options& options) {
  return options.records || std::ranges::any_of(options.paths, holds_records);
}

Result compare_records(Session& session, const MatchSettings& settings) {
  return RecordComparison(session, settings).compare();
}

}  // namespace lodbench::runner
