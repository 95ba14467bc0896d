#include "runners/model/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/src/stats/sign_test.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/model/value_text.hpp"

namespace lodbench::runner {
namespace {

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

void add_differences(const Record& before, const Record& now, const Record& usual, const std::string& prefix,
                     Words& found) {
  const auto compare = [&](const std::string& key) {
    const Value& old_value = before.find(key) != nullptr ? before[key] : usual[key];
    const auto text = [](const Value& value) {
      return value.is_null() ? "not set" : shortened(to_json_line(value), 200);
    };
    if (old_value.is_record() && now[key].is_record()) {
      add_differences(old_value.record(), now[key].record(), usual[key].fields(), prefix + key + ".", found);
    } else if (old_value != now[key]) {
      found.push_back(fmt::format("{}{} was {} and is {}", prefix, key, text(old_value), text(now[key])));
    }
  };
  for (const Field& field : now) compare(field.key);
  for (const Field& field : before) {
    if (now.find(field.key) == nullptr) compare(field.key);
  }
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

std::string revision_of(const Record& context) {
  return context["revision"].text_or(context["commit"].text_or(""));
}

BaselineExperiment to_baseline(const Experiment& experiment, const Record& context) {
  BaselineExperiment accepted{.name = experiment.setup.name,
                              .world = experiment.setup.world,
                              .seeds = experiment.samples.seeds,
                              .revision = revision_of(context)};
  const std::vector<double>& reference_s = experiment.observation.of(experiment.setup.variants[0].name).cpu_s;
  for (const VariantSetup& variant : experiment.setup.variants) {
    const std::vector<double>& own_s = experiment.observation.of(variant.name).cpu_s;
    BaselineVariant& kept =
        accepted.variants.emplace_back(BaselineVariant{.name = variant.name, .settings = variant.settings});
    for (const Series& series : experiment.samples.variants[accepted.variants.size() - 1].metrics) {
      BaselineSeries& rounded =
          kept.metrics.emplace_back(BaselineSeries{series.name, digits_for(series.values), series.values});
      for (double& value : rounded.values) value = round_to_digits(value, rounded.digits);
    }
    if (accepted.variants.size() == 1 || reference_s.size() < fewest_pairs || own_s.size() != reference_s.size())
      continue;
    const double speedup = stats::sign_test(reference_s, own_s, 1).median_ratio;
    if (!std::isfinite(speedup)) continue;
    kept.speedup = round_to_digits(speedup, 4);
    accepted.machine = machine_of(experiment.observation.timed_on.empty() ? context : experiment.observation.timed_on);
    accepted.slice_s = experiment.observation.slice_s;
  }
  return accepted;
}

Words differences(const Record& before, const Record& now, const Record& usual) {
  Words found;
  add_differences(before, now, usual, "", found);
  return found;
}

}  // namespace lodbench::runner
