#include "runners/formats/stored/result_json.hpp"

#include "runners/model/scaling.hpp"

namespace lodbench::runner {
namespace {

Value interval_value(const std::optional<stats::Interval>& interval) {
  return interval ? Value(List{interval->low, interval->high}) : Value();
}

Record t_test_record(const stats::Difference& test, stats::Pairing pairing) {
  Record record{{"kind", pairing == stats::Pairing::paired ? "paired" : "welch"}, {"t", {}}, {"df", {}}, {"p", {}}};
  if (test.varies()) {
    record.set("t", test.t());
    record.set("df", test.degrees_of_freedom);
    record.set("p", test.p_value());
    record.append("diff", test.estimate);
    record.append("standard_error", test.standard_error);
  } else {
    record.append("undefined", "no variation");
  }
  return record;
}

void add_comparison(Record& record, const Gate& gate, const Comparison& comparison) {
  record.append("mean", comparison.mean);
  record.append("reference_mean", comparison.reference_mean);
  record.append("diff", comparison.t_test.estimate);
  record.append("interval", interval_value(comparison.interval));
  record.append("confidence", comparison.confidence);
  if (gate.has_margin()) record.append("margin", gate.margin().around(comparison.reference_mean));
  record.append("ratio", comparison.reference_mean != 0 ? Value(comparison.mean / comparison.reference_mean) : Value());
  record.append("ratio_interval", interval_value(comparison.ratio_interval));
  if (!comparison.ratio_interval) record.append("ratio_undefined", "the reference's mean cannot be told from zero");
  record.append("t_test", t_test_record(comparison.t_test, comparison.pairing));
  record.append("welch_test", t_test_record(comparison.welch_test, stats::Pairing::welch));
}

void add_exponent(Record& record, const Exponent& exponent) {
  record.append("exponent", exponent.estimate);
  record.append("interval", interval_value(exponent.interval));
  record.append("confidence", exponent.confidence);
  record.append("last_slope", exponent.last_slope);
  record.append("sizes", interval_value(exponent.sizes));
}

Record scaling_record(const Scaling& scaling) {
  Record record{{"name", scaling.name},
                {"variant", scaling.variant},
                {"of", scaling.quantity},
                {"over", scaling.over},
                {"held", scaling.held}};
  add_exponent(record, scaling.exponent);
  return record;
}

Record groups_record(const Groups& groups) {
  List ranked;
  for (const GroupFinding& group : groups.ranked) {
    ranked.emplace_back(Record{{"name", group.name},
                               {"verdict", verdict_name(group.verdict)},
                               {"mean", group.mean},
                               {"reference_mean", group.reference_mean},
                               {"margin_share", group.margin_share}});
  }
  return {{"column", groups.column}, {"count", groups.count},   {"needed", groups.needed},
          {"passed", groups.passed}, {"failed", groups.failed}, {"ranked", std::move(ranked)}};
}

List explanation_list(const std::vector<RowFinding>& findings) {
  List list;
  for (const RowFinding& finding : findings) {
    List where;
    for (const RowCondition& condition : finding.where) {
      where.emplace_back(condition.values.empty()
                             ? Record{{"column", condition.column}, {"min", condition.min}, {"max", condition.max}}
                             : Record{{"column", condition.column}, {"values", condition.values}});
    }
    list.emplace_back(Record{{"where", std::move(where)}, {"text", finding.text}});
  }
  return list;
}

/// What helps to find the cause.
void add_leads(Record& record, const Check& check) {
  if (check.explanation) record.append("explanation", explanation_list(*check.explanation));
  if (!check.difference_map.empty()) record.append("difference_map", check.difference_map);
  if (!check.worst_seeds.empty()) record.append("worst_seeds", seeds_to_list(check.worst_seeds));
  if (!check.repeat.empty()) record.append("repeat", check.repeat);
  if (!check.accept.empty()) record.append("accept", check.accept);
  if (!check.revisions.accepted.empty())
    record.append("revisions", Record{{"accepted", check.revisions.accepted}, {"tested", check.revisions.tested}});
  List logs;
  for (const TrialLog& log : check.logs) logs.emplace_back(log.file);
  if (!logs.empty()) record.append("logs", std::move(logs));
  if (!check.outputs.empty()) record.append("outputs", to_list(check.outputs));
}

Record check_record(const Check& check) {
  Record record = gate_to_record(check.gate);
  record.append("family", family_name(check.family));
  record.append("verdict", verdict_name(check.verdict));
  record.append("n", check.count);
  if (check.comparison) add_comparison(record, check.gate, *check.comparison);
  if (check.exponent) add_exponent(record, *check.exponent);
  if (check.score) {
    record.append("score", check.score->name);
    record.append(check.score->name, check.score->estimate);
    record.append("interval", interval_value(check.score->interval));
    record.append("confidence", check.score->confidence);
  }
  if (check.groups) record.append("groups", groups_record(*check.groups));
  if (check.range) record.append("range", interval_value(check.range));
  if (check.accepted_ratio) record.append("accepted_ratio", check.accepted_ratio);
  if (check.speed) {
    record.append("ratio", check.speed->ratio);
    record.append("median_ratio", check.speed->median_ratio);
    record.append("pairs_faster", check.speed->pairs_faster);
    record.append("pairs_slower", check.speed->pairs_slower);
  }
  if (check.evidence) {
    record.append("p_pass", check.evidence->p_pass);
    record.append("p_fail", check.evidence->p_fail);
    record.append("alpha_pass", check.levels.false_pass);
    record.append("alpha_fail", check.levels.false_fail);
  }
  if (check.is_contradicted) record.append("contradicted", true);
  if (check.is_across_worlds) record.append("changed_world", true);
  if (!check.notes.empty()) record.append("notes", to_list(check.notes));
  add_leads(record, check);
  return record;
}

Record variant_record(const VariantSetup& setup, const VariantSamples& samples, const VariantTimings& timings) {
  Record metrics;
  List counters;
  for (const Series& series : samples.metrics) {
    metrics.append(series.name, to_list(series.values));
    if (series.is_counter) counters.emplace_back(series.name);
  }
  Record record{{"name", setup.name}, {"method", setup.method}, {"settings", setup.settings}};
  record.append("metrics", std::move(metrics));
  record.append("counters", std::move(counters));
  if (!timings.cpu_s.empty()) record.append("cpu_s", to_list(timings.cpu_s));
  if (!timings.wall_s.empty()) record.append("wall_s", to_list(timings.wall_s));
  if (!timings.frame_p99_cpu_s.empty()) {
    record.append("frame_p99_cpu_s", to_list(timings.frame_p99_cpu_s));
    record.append("frame_p99_wall_s", to_list(timings.frame_p99_wall_s));
  }
  if (!timings.cost_units.empty()) record.append("cost_units", to_list(timings.cost_units));
  if (timings.peak_bytes > 0) record.append("peak_memory_bytes", timings.peak_bytes);
  List threads;
  for (const ThreadTiming& timing : timings.thread_timings)
    threads.emplace_back(Record{{"threads", timing.threads}, {"wall_s", to_list(timing.wall_s)}});
  if (!threads.empty()) record.append("threads", std::move(threads));
  return record;
}

Record failure_record(const TrialFailure& failure) {
  Record record{{"variant", failure.variant}, {"seed", failure.seed}, {"message", failure.message}};
  if (failure.origin.command.empty()) return record;
  record.append("command", failure.origin.command);
  record.append("stderr", failure.origin.stderr_end);
  record.append("log", failure.origin.log);
  if (!failure.outputs.empty()) record.append("outputs", failure.outputs);
  return record;
}

template <typename Item, typename ToRecord>
List records_of(const std::vector<Item>& items, ToRecord to_record) {
  List records;
  for (const Item& item : items) records.emplace_back(to_record(item));
  return records;
}

}  // namespace

Record experiment_record(const Experiment& experiment) {
  const Setup& setup = experiment.setup;
  const Observation& observation = experiment.observation;
  const Trouble trouble = experiment.trouble();
  Record record{{"name", setup.name},
                {"label", setup.label},
                {"verdict", verdict_name(experiment.verdict())},
                {"point", setup.point},
                {"config", setup.config},
                {"world", setup.world},
                {"facts", setup.facts},
                {"notes", to_list(experiment.notes())}};
  record.append("seeds", seeds_to_list(experiment.samples.seeds));
  List variants;
  Record trial_s;
  for (const VariantSamples& samples : experiment.samples.variants) {
    variants.emplace_back(variant_record(setup.variants[variants.size()], samples, observation.of(samples.name)));
    if (samples.trial_s > 0) trial_s.append(samples.name, samples.trial_s);
  }
  record.append("variants", std::move(variants));
  if (!trial_s.empty()) record.append("trial_s", std::move(trial_s));
  if (trouble.cut_short) record.append("cut_short", true);
  if (observation.slice_s) record.append("slice_s", observation.slice_s);
  if (observation.whole_runs) record.append("whole_runs", true);
  record.append("checks", records_of(experiment.checks, check_record));
  if (!trouble.failures.empty()) record.append("failures", records_of(trouble.failures, failure_record));
  if (!setup.axes.empty()) record.append("axes", to_list(setup.axes));
  if (!setup.units.empty()) record.append("units", setup.units);
  if (!setup.headlines.empty()) record.append("headlines", to_list(setup.headlines));
  if (!setup.finished_shares.empty()) record.append("finished_shares", setup.finished_shares);
  if (!observation.timed_on.empty()) record.append("timed_on", observation.timed_on);
  if (!experiment.pictures.empty()) record.append("pictures", experiment.pictures);
  if (!observation.recording.empty()) record.append("recording", observation.recording);
  return record;
}

Record result_to_record(const Result& result) {
  Record record{{"format", result_format},
                {"format_version", result_format_version},
                {"verdict", verdict_name(result.verdict())},
                {"context", result.context},
                {"warnings", to_list(result.warnings)}};
  if (!result.hunt.empty()) record.append("hunt", result.hunt);
  if (!result.tuning.empty()) record.append("tune", result.tuning);
  if (const std::vector<Scaling> scaling = scaling_of(result); !scaling.empty())
    record.append("scaling", records_of(scaling, scaling_record));
  record.append("experiments", records_of(result.experiments, experiment_record));
  return record;
}

}  // namespace lodbench::runner
