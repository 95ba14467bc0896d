// One frame of level-of-detail allocation, from the user's own numbers.
#pragma once

#include "lodbench/scenario.hpp"

namespace lodbench::allocation {

class AllocationScenario final : public Scenario {
 public:
  [[nodiscard]] ScenarioInfo info() const override;
  [[nodiscard]] std::unique_ptr<World> prepare(const Record& params, SharedInputs& shared,
                                               Problems& problems) const override;
};

}  // namespace lodbench::allocation
