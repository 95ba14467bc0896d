// Which objects look big enough to matter to each querier, after the PIntO slides.
#pragma once

#include "lodbench/scenario.hpp"
#include "scenarios/interest/distributed/transport.hpp"

namespace lodbench::interest {

class Interest final : public Scenario {
 public:
  /// `connect` places the servers of `distributed`.
  explicit Interest(Connect connect = connect_in_process) : connect_(std::move(connect)) {}

  [[nodiscard]] ScenarioInfo info() const override;
  [[nodiscard]] std::unique_ptr<World> prepare(const Record& params, SharedInputs& shared,
                                               Problems& problems) const override;

 private:
  Connect connect_;
};

}  // namespace lodbench::interest
