#include "scenarios/built_in.hpp"

#include "scenarios/allocation/allocation.hpp"
#include "scenarios/bots/bots.hpp"
#include "scenarios/crowd/crowd.hpp"
#include "scenarios/interest/interest.hpp"
#include "scenarios/market/market.hpp"
#include "scenarios/traffic/traffic.hpp"
#include "scenarios/visibility/visibility.hpp"

namespace lodbench {

Scenarios built_in_scenarios() {
  return {
      std::make_shared<traffic::Traffic>(),
      std::make_shared<visibility::Visibility>(),
      std::make_shared<bots::Bots>(),
      std::make_shared<crowd::CrowdScenario>(),
      std::make_shared<interest::Interest>(),
      std::make_shared<market::Market>(),
      std::make_shared<allocation::AllocationScenario>(),
  };
}

}  // namespace lodbench
