#include "runners/model/samples.hpp"

#include "core/support/text/words.hpp"

namespace lodbench::runner {

Metrics::Metrics(std::initializer_list<Series> all) {
  for (const Series& series : all) add(series);
}

void Metrics::add(Series series) {
  by_lower_name_.emplace(lower_case(series.name), all_.size());
  all_.push_back(std::move(series));
}

const Series* Metrics::find(const std::string& name) const {
  const auto [first, last] = by_lower_name_.equal_range(lower_case(name));
  for (auto alike = first; alike != last; ++alike) {
    if (all_[alike->second].name == name) return &all_[alike->second];
  }
  return first != last ? &all_[first->second] : nullptr;
}

const Series* Metrics::find_exactly(const std::string& name) const {
  const Series* found = find(name);
  return found != nullptr && found->name == name ? found : nullptr;
}

const Series* Samples::series(const std::string& variant, const std::string& metric) const {
  const VariantSamples* found = find_named(variants, variant);
  return found != nullptr ? found->metrics.find(metric) : nullptr;
}

Samples no_samples(const Setup& setup) {
  Samples samples;
  for (const VariantSetup& variant : setup.variants) samples.variants.push_back({.name = variant.name});
  return samples;
}

}  // namespace lodbench::runner
