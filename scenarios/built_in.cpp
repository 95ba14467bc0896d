#include "scenarios/built_in.hpp"

#include "scenarios/crowd/crowd.hpp"
#include "scenarios/traffic/traffic.hpp"

namespace lodbench {

Scenarios built_in_scenarios() {
  return {
      std::make_shared<traffic::Traffic>(),
      std::make_shared<crowd::CrowdScenario>(),
  };
}

}  // namespace lodbench
