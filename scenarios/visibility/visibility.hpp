// Three ways to find the moving objects that a viewer can see, after Chenney, "Simulation Level-Of-Detail" (2001).
#pragma once

#include "lodbench/scenario.hpp"

namespace lodbench::visibility {

class Visibility final : public Scenario {
 public:
  [[nodiscard]] ScenarioInfo info() const override;
  [[nodiscard]] std::unique_ptr<World> prepare(const Record& params, SharedInputs& shared,
                                               Problems& problems) const override;
};

}  // namespace lodbench::visibility
