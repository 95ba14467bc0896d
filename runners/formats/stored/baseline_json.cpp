#include "runners/formats/stored/baseline_json.hpp"

#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/stored.hpp"

namespace lodbench::runner {
namespace {

Record variant_record(const BaselineVariant& variant) {
  Record means;
  Record samples;
  for (const BaselineSeries& series : variant.metrics) {
    means.append(series.name, round_to_digits(stats::mean(series.values), 5));
    samples.append(series.name, Record{{"digits", series.digits}, {"values", to_list(series.values)}});
  }
  Record record{{"name", variant.name}, {"settings", variant.settings}};
  if (variant.speedup) record.append("speedup", variant.speedup);
  record.append("means", std::move(means));
  record.append("samples", std::move(samples));
  return record;
}

std::optional<double> positive(const Stored& given) {
  const std::optional<double> number = given.number();
  if (number && *number <= 0) given.damaged("a number above 0");
  return number;
}

BaselineVariant read_variant(const Stored& given, std::size_t seeds) {
  BaselineVariant variant{.name = given.required("name").text(),
                          .settings = given.required("settings").record(),
                          .speedup = positive(given["speedup"])};
  for (const auto& [name, entry] : given.required("samples").fields()) {
    variant.metrics.push_back({name, static_cast<int>(entry.required("digits").count(1, all_digits)),
                               entry.required("values").numbers(seeds)});
  }
  return variant;
}

}  // namespace

Record baseline_to_record(const Baseline& baseline) {
  List experiments;
  for (const BaselineExperiment& experiment : baseline) {
    Record record{{"name", experiment.name}, {"world", experiment.world}, {"seeds", seeds_to_list(experiment.seeds)}};
    if (!experiment.revision.empty()) record.append("revision", experiment.revision);
    if (!experiment.machine.empty()) record.append("machine", experiment.machine);
    if (experiment.slice_s) record.append("slice_s", experiment.slice_s);
    List variants;
    for (const BaselineVariant& variant : experiment.variants) variants.emplace_back(variant_record(variant));
    record.append("variants", std::move(variants));
    experiments.emplace_back(std::move(record));
  }
  return {{"format", baseline_format},
          {"format_version", baseline_format_version},
          {"experiments", std::move(experiments)}};
}

std::optional<Baseline> read_baseline(const std::string& path, Problems& problems) {
  const std::optional<Value> document = read_json_file(path, problems);
  return document ? baseline_from_json(*document, path, problems) : std::nullopt;
}

std::optional<Baseline> baseline_from_json(const Value& document, const std::string& path, Problems& problems) {
  const Stored stored(document, path, problems);
  if (!stored.has_format(baseline_format, baseline_format_version)) return std::nullopt;
  Baseline baseline;
  for (const Stored& given : stored.required("experiments").items()) {
    BaselineExperiment experiment{.name = given.required("name").text(),
                                  .world = given.required("world").record(),
                                  .seeds = given["seeds"].seeds(),
                                  .machine = given["machine"].record(),
                                  .slice_s = positive(given["slice_s"]),
                                  .revision = given["revision"].text()};
    for (const Stored& variant : given["variants"].items())
      experiment.variants.push_back(read_variant(variant, experiment.seeds.size()));
    if (experiment.seeds.size() < 2 || experiment.variants.empty()) given.damaged("at least 2 seeds and 1 variant");
    baseline.push_back(std::move(experiment));
  }
  if (!stored.is_sound()) return std::nullopt;
  return baseline;
}

}  // namespace lodbench::runner
