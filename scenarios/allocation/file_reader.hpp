// What the readers of a problem file share: indices that are checked, and messages that name the feature.
#pragma once

#include <fmt/format.h>

#include "core/support/text/numbers.hpp"
#include "scenarios/allocation/problem.hpp"

namespace lodbench::allocation {

inline lod::Unrealism unrealism_of(const List& weights) {
  return {static_cast<float>(weights[0].number()), static_cast<float>(weights[1].number()),
          static_cast<float>(weights[2].number())};
}

class FileReader {
 protected:
  FileReader(const Record& file, Problems& problems)
      : file_(file), features_(file["features"].list()), problems_(problems), earlier_(problems.reports()) {}

  [[nodiscard]] bool is_sound() const { return problems_.reports() == earlier_; }
  void complain(const std::string& place, std::string message) {
    problems_.add("problem." + place, std::move(message));
  }

  [[nodiscard]] std::string name_of(std::size_t feature) const {
    const Value& name = features_[feature]["name"];
    return name.is_text() ? fmt::format("feature \"{}\"", shortened(name.text(), 60))
                          : fmt::format("feature {}", feature);
  }

  /// Calls `visit` with each item of one of the file's lists, and its place.
  template <typename Visit>
  void each(const char* key, const Visit& visit) {
    const List& items = file_[key].items();
    for (std::size_t i = 0; i < items.size(); ++i) visit(items[i], item_place(key, i));
  }

  std::optional<std::uint32_t> feature_at(const Value& index, const std::string& place) {
    if (index.number() >= 0 && index.number() < static_cast<double>(features_.size()))
      return index.integer<std::uint32_t>();
    complain(place, fmt::format("there is no feature {}; they go from 0 to {}, which is {}", exact_text(index.number()),
                                features_.size() - 1, name_of(features_.size() - 1)));
    return std::nullopt;
  }

  std::uint32_t level_at(std::optional<std::uint32_t> feature, const Value& index, const std::string& place) {
    if (!feature) return 0;
    const std::size_t levels = features_[*feature]["levels"].list().size();
    if (index.number() >= 0 && index.number() < static_cast<double>(levels)) return index.integer<std::uint32_t>();
    complain(place, fmt::format("{} has no level {}; they go from 0 to {}", name_of(*feature),
                                exact_text(index.number()), levels - 1));
    return 0;
  }

  lod::FeatureLevel feature_level(const Value& item, const std::string& place, const char* feature_key = "feature",
                                  const char* level_key = "level") {
    const std::optional<std::uint32_t> feature = feature_at(item[feature_key], field_place(place, feature_key));
    return {feature.value_or(0), level_at(feature, item[level_key], field_place(place, level_key))};
  }

  const Record& file_;
  const List& features_;
  Problems& problems_;
  std::size_t earlier_;
};

/// Fills in the criticality, the current solutions and the holds. The problem's menu is that of `plan`.
void read_entities(const Record& file, const lod::DetailPlan& plan, AllocationProblem& problem, Problems& problems);

}  // namespace lodbench::allocation
