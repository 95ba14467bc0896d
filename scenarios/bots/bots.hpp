// Bots that follow orders across a tile world, after the conclusion of Chenney, "Simulation Level-Of-Detail" (2001).
#pragma once

#include "lodbench/scenario.hpp"

namespace lodbench::bots {

class Bots final : public Scenario {
 public:
  [[nodiscard]] ScenarioInfo info() const override;
  [[nodiscard]] std::unique_ptr<World> prepare(const Record& params, SharedInputs& shared,
                                               Problems& problems) const override;
};

}  // namespace lodbench::bots
