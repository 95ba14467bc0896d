#include "runners/formats/stored/baseline_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/numbers.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/stored.hpp"

namespace lodbench::runner {
namespace {

constexpr int all_digits = 17;
/// A ratio from fewer is too rough to hold later runs to.
constexpr std::size_t fewest_pairs = 10;

/// Enough to keep the error of rounding under a thousandth of the spread between seeds. Counts stay whole.
int digits_for(const std::vector<double>& values) {
  if (stats::is_constant(values) ||
      std::ranges::all_of(values, [](double value) { return value == std::floor(value); }))
    return all_digits;
  const double size = std::max(std::abs(std::ranges::min(values)), std::abs(std::ranges::max(values)));
  return static_cast<int>(
      std::clamp<double>(std::ceil(std::log10(size / stats::standard_deviation(values))) + 4, 5, all_digits));
}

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

double round_to_digits(double value, int digits) {
  return digits >= all_digits ? value : parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

Record machine_of(const Record& context) {
  Record machine;
  for (const char* key : {"cpu", "compiler", "build_type", "simd"}) machine.append(key, context[key]);
  return machine;
}

BaselineExperiment to_baseline(const Experiment& experiment, const Record& context) {
  BaselineExperiment accepted{.name = experiment.name, .world = experiment.world, .seeds = experiment.seeds};
  const std::vector<double>& reference_s = experiment.variants[0].cpu_s;
  for (const VariantResult& variant : experiment.variants) {
    BaselineVariant& kept =
        accepted.variants.emplace_back(BaselineVariant{.name = variant.name, .settings = variant.settings});
    for (const Series& series : variant.metrics) {
      BaselineSeries& rounded =
          kept.metrics.emplace_back(BaselineSeries{series.name, digits_for(series.values), series.values});
      for (double& value : rounded.values) value = round_to_digits(value, rounded.digits);
    }
    if (accepted.variants.size() == 1 || reference_s.size() < fewest_pairs ||
        variant.cpu_s.size() != reference_s.size())
      continue;
    const double speedup = stats::sign_test(reference_s, variant.cpu_s, 1).median_ratio;
    if (!std::isfinite(speedup)) continue;
    kept.speedup = round_to_digits(speedup, 4);
    accepted.machine = machine_of(context);
    accepted.slice_s = experiment.slice_s;
  }
  return accepted;
}

Record baseline_to_record(const Baseline& baseline) {
  List experiments;
  for (const BaselineExperiment& experiment : baseline) {
    Record record{{"name", experiment.name}, {"world", experiment.world}, {"seeds", seeds_to_list(experiment.seeds)}};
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
                                  .slice_s = positive(given["slice_s"])};
    for (const Stored& variant : given["variants"].items())
      experiment.variants.push_back(read_variant(variant, experiment.seeds.size()));
    if (experiment.seeds.size() < 2 || experiment.variants.empty()) given.damaged("at least 2 seeds and 1 variant");
    baseline.push_back(std::move(experiment));
  }
  if (!stored.is_sound()) return std::nullopt;
  return baseline;
}

}  // namespace lodbench::runner
