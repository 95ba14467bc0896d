// Cars wandering through a city of all-way stops, after Chenney, "Simulation Level-Of-Detail" (2001).
#pragma once

#include "lodbench/scenario.hpp"

namespace lodbench::traffic {

inline constexpr std::uint32_t largest_maze = 1500;
inline constexpr std::uint32_t most_cars = 20'000'000;

class Traffic final : public Scenario {
 public:
  [[nodiscard]] ScenarioInfo info() const override;
  [[nodiscard]] std::unique_ptr<World> prepare(const Record& params, SharedInputs& shared,
                                               Problems& problems) const override;
};

}  // namespace lodbench::traffic
