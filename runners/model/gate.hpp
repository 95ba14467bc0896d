// A condition that a run must meet, as a config states it and a result records it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/src/stats/equivalence.hpp"
#include "core/support/text/words.hpp"
#include "lodbench/value.hpp"

namespace lodbench::runner {

enum class GateType : std::uint8_t { equivalent, no_higher, no_lower, t_test, limit, speedup, exponent };

/// As a gate's metric: each one that is not a work counter and has no margin of its own.
inline constexpr std::string_view every_metric = "*";
/// What a baseline's checks are against.
inline constexpr std::string_view baseline_name = "the baseline";
/// The relative margin where nobody has chosen one.
inline constexpr double usual_margin = 0.05;
/// The level of a t_test.
inline constexpr double usual_alpha = 0.05;

Words gate_type_names();
std::string gate_type_name(GateType type);

struct Gate {
  GateType type = GateType::equivalent;
  std::string metric;
  std::string variant;
  std::string against;
  std::optional<double> rel;
  std::optional<double> abs;
  std::optional<double> alpha;
  std::optional<double> min;
  std::optional<double> max;
  /// For an exponent: the swept parameter.
  std::string over;

  /// Decided by one-sided t-tests against a margin.
  [[nodiscard]] bool has_margin() const {
    return type == GateType::equivalent || type == GateType::no_higher || type == GateType::no_lower;
  }
  /// Decided by the timing pass.
  [[nodiscard]] bool is_timed() const {
    return type == GateType::speedup || (type == GateType::exponent && metric.empty());
  }
  [[nodiscard]] bool compares_samples() const { return has_margin() || type == GateType::t_test; }
  [[nodiscard]] stats::Margin margin() const;
};

/// The chances of a wrong verdict that a config accepts, over all of its looks and checks.
struct ErrorRates {
  double false_pass = 0.05;
  double false_fail = 0.001;
};

/// Nothing if the record has no known type.
std::optional<Gate> gate_from_record(const Record& record);
/// A key that `gate_from_record` passes over, as its value is of the wrong kind. Empty if there is none.
std::string misfit_gate_key(const Record& record);
Record gate_to_record(const Gate& gate);

}  // namespace lodbench::runner
