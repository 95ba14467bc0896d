// A trader's plan, which is put together call by call.
#pragma once

#include "bindings/c/src/arguments.hpp"
#include "lodbench/detail_menu.hpp"

namespace lodbench::c_api {

struct Plan final : Object {
  static constexpr const char* name = "a plan";

  lod::DetailPlan details;
  /// No entity can cost more than this of any resource: it is the sum of each level's and rule's highest cost.
  std::int64_t summed_costs = 0;
};

}  // namespace lodbench::c_api
