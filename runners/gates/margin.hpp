// The kinds of gate that hold the difference between two means against a margin, by one-sided t-tests on the sides
// that they guard. docs/verdicts.md gives the method.
#pragma once

#include "runners/model/gate_kind.hpp"

namespace lodbench::runner {

class MarginKind final : public GateKind {
 public:
  MarginKind(std::string type, stats::Sides sides);

  void check_written(const Gate& gate, const std::string& place, const Source& source) const override;
  [[nodiscard]] std::optional<stats::Margin> margin(const Gate& gate) const override;
  [[nodiscard]] Check measure(Check check, const Measured& data) const override;
  [[nodiscard]] Check explain(Check check, const Measured& data) const override;
  [[nodiscard]] std::string allowed(const Gate& gate) const override;

 private:
  stats::Sides sides_;
};

}  // namespace lodbench::runner
