// A gate is a condition that a run must meet, as a config states it and a result records it. What the condition means
// is up to its kind; see gate_kind.hpp.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/src/stats/equivalence.hpp"
#include "lodbench/value.hpp"

namespace lodbench::runner {

class GateKind;
/// The kinds that a gate's `type` may name.
using GateKinds = std::span<const GateKind* const>;

/// As a gate's metric: each one that is not a work counter and has no margin of its own.
inline constexpr std::string_view every_metric = "*";
/// What a baseline's checks are against.
inline constexpr std::string_view baseline_name = "the baseline";
/// The relative margin where nobody has chosen one.
inline constexpr double usual_margin = 0.05;

struct Gate {
  /// Never null.
  const GateKind* kind = nullptr;
  /// Empty for a gate on time.
  std::string metric;
  /// The variant that is judged, and the one that it is compared with, if the kind compares.
  std::string variant;
  std::string against;
  /// The keys that the kind declares, such as `rel`. One that was not given is absent or null.
  Record settings;

  [[nodiscard]] std::optional<double> number(std::string_view key) const { return settings[key].optional_number(); }
  [[nodiscard]] std::string text(std::string_view key) const { return settings[key].text_or(""); }

  /// Whether it bounds the difference between two means. If not, `margin` is zero.
  [[nodiscard]] bool has_margin() const;
  [[nodiscard]] stats::Margin margin() const;
  /// Whether it has `by`, and so judges groups of rows.
  [[nodiscard]] bool is_grouped() const { return !settings["by"].is_null(); }
  /// Whether it needs the timing pass.
  [[nodiscard]] bool is_timed() const;
  /// Whether it holds one variant's samples against another's.
  [[nodiscard]] bool compares_samples() const;
};

/// Whether it has a `*`, which stands for any text, outside of a reduction.
bool is_metric_pattern(std::string_view metric);
/// In any letter case. `every_metric` leaves out the work counters, and no other pattern does.
bool pattern_matches(std::string_view pattern, std::string_view metric, bool is_counter);

/// The chances of a wrong verdict that a config accepts, over all of its looks and checks.
struct ErrorRates {
  double false_pass = 0.05;
  double false_fail = 0.001;
};

/// Nothing if the record's `type` is none of `kinds`. Keys that its kind does not have are passed over.
std::optional<Gate> gate_from_record(const Record& record, GateKinds kinds);
Record gate_to_record(const Gate& gate);

}  // namespace lodbench::runner
