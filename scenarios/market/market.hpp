// The marketplace of Sunshine-Hill's talk, in which the LOD Trader meets distance LOD on a fixed budget.
#pragma once

#include "lodbench/scenario.hpp"

namespace lodbench::market {

class Market final : public Scenario {
 public:
  [[nodiscard]] ScenarioInfo info() const override;
  [[nodiscard]] std::unique_ptr<World> prepare(const Record& params, SharedInputs& shared,
                                               Problems& problems) const override;
};

}  // namespace lodbench::market
