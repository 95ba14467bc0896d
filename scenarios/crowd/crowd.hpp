// Agents that avoid each other on their way, and cheaper ways to move them.
#pragma once

#include "lodbench/scenario.hpp"

namespace lodbench::crowd {

class CrowdScenario final : public Scenario {
 public:
  [[nodiscard]] ScenarioInfo info() const override;
  [[nodiscard]] std::unique_ptr<World> prepare(const Record& params, SharedInputs& shared,
                                               Problems& problems) const override;
};

}  // namespace lodbench::crowd
