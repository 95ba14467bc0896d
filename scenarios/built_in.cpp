#include "scenarios/built_in.hpp"

#include "scenarios/traffic/traffic.hpp"

namespace lodbench {

Scenarios built_in_scenarios() {
  return {
      std::make_shared<traffic::Traffic>(),
  };
}

}  // namespace lodbench
