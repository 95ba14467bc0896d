// Viewers as they stand in configs.
#pragma once

#include <memory>

#include "scenarios/traffic/view/audience.hpp"

namespace lodbench::traffic {

std::vector<Parameter> viewing_parameters();
/// Null without viewers.
std::shared_ptr<const Viewing> read_viewing(const Record& params, const City& city);

}  // namespace lodbench::traffic
