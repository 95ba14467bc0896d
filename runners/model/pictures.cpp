#include "runners/model/pictures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace lodbench::runner {
namespace {

constexpr std::size_t most_pictured_columns = 6;
constexpr std::size_t most_pictured_variants = 6;
/// A run's frames are cut into so many stretches of time, and each keeps its longest frame.
constexpr std::size_t most_frame_peaks = 150;

/// The shares of the rows at which a distribution is known: each 2%, and closer towards both ends.
std::vector<double> pictured_shares() {
  constexpr std::array tail{0.0, 0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.003, 0.005, 0.0075, 0.01, 0.015};
  std::vector<double> shares(tail.begin(), tail.end());
  for (int percent = 2; percent < 100; percent += 2) shares.push_back(percent / 100.0);
  for (std::size_t i = tail.size(); i > 0; --i) shares.push_back(1 - tail[i - 1]);
  return shares;
}

/// Puts at each of `places`, which rise, the value that sorting would. That is several times quicker than a sort.
void select_places(std::vector<double>& values, std::size_t from, std::size_t to, std::span<const std::size_t> places) {
  if (places.empty()) return;
  const std::size_t middle = places.size() / 2;
  const auto at = [&values](std::size_t place) { return values.begin() + static_cast<std::ptrdiff_t>(place); };
  std::nth_element(at(from), at(places[middle]), at(to));
  select_places(values, from, places[middle], places.first(middle));
  select_places(values, places[middle] + 1, to, places.subspan(middle + 1));
}

RecordTable quantile_extract(const RecordView& view) {
  if (view.columns[0]->is_text()) return {};
  std::vector<double> values = view.columns[0]->values;
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return {};
  std::vector<std::size_t> places;
  for (const double share : pictured_shares())
    places.push_back(static_cast<std::size_t>(std::round(share * static_cast<double>(values.size() - 1))));
  std::vector<std::size_t> different = places;
  different.erase(std::unique(different.begin(), different.end()), different.end());
  select_places(values, 0, values.size(), different);
  RecordColumn quantiles{.name = "quantile"};
  for (const std::size_t place : places) quantiles.values.push_back(values[place]);
  return {{std::move(quantiles)}};
}

RecordTable frame_peak_extract(const RecordView& view) {
  if (view.columns[0]->is_text()) return {};
  const std::vector<double>& frames_ms = view.columns[0]->values;
  const auto is_frame = [](double frame_ms) { return std::isfinite(frame_ms) && frame_ms > 0; };
  double total_ms = 0;
  for (const double frame_ms : frames_ms) total_ms += is_frame(frame_ms) ? frame_ms : 0;
  if (!is_frame(total_ms)) return {};
  RecordColumn starts_s{.name = "time_s"};
  RecordColumn peaks_ms{.name = "peak_ms"};
  double clock_ms = 0;
  double last_stretch = -1;
  for (const double frame_ms : frames_ms) {
    if (!is_frame(frame_ms)) continue;
    const double stretch = std::min(std::floor(clock_ms / total_ms * most_frame_peaks), most_frame_peaks - 1.0);
    if (stretch > last_stretch) {
      starts_s.values.push_back(0);
      peaks_ms.values.push_back(0);
    }
    if (frame_ms > peaks_ms.values.back()) {
      starts_s.values.back() = std::round(clock_ms) / 1000;
      peaks_ms.values.back() = frame_ms;
    }
    last_stretch = stretch;
    clock_ms += frame_ms;
  }
  return {{std::move(starts_s), std::move(peaks_ms)}};
}

Words pictured_columns(const Words& columns) {
  Words pictured;
  std::set<std::string> seen;
  for (const std::string& column : columns) {
    if (pictured.size() < most_pictured_columns && seen.insert(lower_case(column)).second) pictured.push_back(column);
  }
  return pictured;
}

bool holds_frame_times(const std::string& column) {
  return ("." + lower_case(column)).ends_with("." + std::string(frame_time_column));
}

std::string quantiles_key(const std::string& column) {
  return "quantiles of " + lower_case(column);
}

std::string frame_peaks_key(const std::string& column) {
  return "peaks of " + lower_case(column);
}

std::span<const VariantSamples> pictured_variants(const Samples& samples) {
  return std::span(samples.variants).first(std::min(samples.variants.size(), most_pictured_variants));
}

/// The quantiles of all of a variant's runs together, at `pictured_shares`. Each run weighs the same. Empty if no run
/// has any. The mean of the runs' quantiles would not do: it turns one run's hitch into a slower frame in each.
std::vector<double> pooled_quantiles(const VariantSamples& variant, const std::string& column) {
  const std::vector<double> shares = pictured_shares();
  const std::size_t last = shares.size() - 1;
  // Each quantile stands for the rows that are nearer to it than to its neighbours.
  std::vector<std::pair<double, double>> weighted;
  for (std::size_t run = 0; run < variant.extracts.size(); ++run) {
    const RecordTable* extract = variant.extract(run, quantiles_key(column));
    if (extract == nullptr || extract->rows() != shares.size()) continue;
    for (std::size_t i = 0; i <= last; ++i) {
      const double value = extract->columns[0].values[i];
      if (std::isfinite(value))
        weighted.emplace_back(value, (shares[std::min(i + 1, last)] - shares[i == 0 ? 0 : i - 1]) / 2);
    }
  }
  if (weighted.empty()) return {};
  std::ranges::sort(weighted);
  double total = 0;
  for (const auto& [value, weight] : weighted) total += weight;
  std::vector<double> quantiles;
  std::size_t next = 0;
  double passed = weighted[0].second;
  for (const double share : shares) {
    while (passed < share * total && next + 1 < weighted.size()) passed += weighted[++next].second;
    quantiles.push_back(weighted[next].first);
  }
  return quantiles;
}

void add_distribution_picture(const Samples& samples, const std::string& column, List& pictures) {
  List variants;
  for (const VariantSamples& variant : pictured_variants(samples)) {
    const std::vector<double> quantiles = pooled_quantiles(variant, column);
    if (!quantiles.empty()) variants.emplace_back(Record{{"name", variant.name}, {"quantiles", to_list(quantiles)}});
  }
  if (variants.empty()) return;
  pictures.emplace_back(Record{
      {"type", "distribution"}, {"column", column}, {"shares", to_list(pictured_shares())}, {"variants", variants}});
}

/// The run whose peaks exceed `hitch_ms` by the most in all, or else the one with the longest frame. Null if none.
Value worst_frame_run(const Samples& samples, const VariantSamples& variant, const std::string& column,
                      double hitch_ms) {
  Value worst;
  std::pair<double, double> worst_badness(-1, 0);
  for (std::size_t run = 0; run < variant.extracts.size(); ++run) {
    const RecordTable* peaks = variant.extract(run, frame_peaks_key(column));
    if (peaks == nullptr || peaks->columns.size() != 2) continue;
    std::pair<double, double> badness;
    for (const double peak_ms : peaks->columns[1].values)
      badness = {badness.first + std::max(peak_ms - hitch_ms, 0.0), std::max(badness.second, peak_ms)};
    if (!(badness > worst_badness)) continue;
    worst_badness = badness;
    worst = Record{{"name", variant.name},
                   run < samples.seeds.size() ? Field{"seed", samples.seeds[run]} : Field{"run", run + 1},
                   {"time_s", to_list(peaks->columns[0].values)},
                   {"peak_ms", to_list(peaks->columns[1].values)}};
  }
  return worst;
}

void add_frames_picture(const Samples& samples, const std::string& column, List& pictures) {
  std::vector<double> usual;
  for (const VariantSamples& variant : pictured_variants(samples)) {
    if (usual.empty()) usual = pooled_quantiles(variant, column);
  }
  if (usual.empty()) return;
  const double hitch_ms = hitch_factor * usual[usual.size() / 2];
  List variants;
  for (const VariantSamples& variant : pictured_variants(samples)) {
    Value worst = worst_frame_run(samples, variant, column, hitch_ms);
    if (!worst.is_null()) variants.push_back(std::move(worst));
  }
  if (!variants.empty())
    pictures.emplace_back(
        Record{{"type", "frames"}, {"column", column}, {"hitch_ms", hitch_ms}, {"variants", variants}});
}

}  // namespace

std::vector<Recipe> picture_recipes(const Words& columns) {
  std::vector<Recipe> recipes;
  for (const std::string& column : pictured_columns(columns)) {
    recipes.push_back(
        {.key = quantiles_key(column), .columns = {column}, .make = quantile_extract, .is_optional = true});
    if (holds_frame_times(column)) {
      recipes.push_back(
          {.key = frame_peaks_key(column), .columns = {column}, .make = frame_peak_extract, .is_optional = true});
    }
  }
  return recipes;
}

List pictures_of(const Samples& samples, const Words& columns) {
  List pictures;
  for (const std::string& column : pictured_columns(columns)) {
    add_distribution_picture(samples, column, pictures);
    if (holds_frame_times(column)) add_frames_picture(samples, column, pictures);
  }
  return pictures;
}

}  // namespace lodbench::runner
