// The three allocators as methods, and the check on how near the optimum they come.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "lodbench/allocator.hpp"
#include "lodbench/scenario.hpp"

namespace lodbench {

std::vector<Method> allocator_methods();

/// One of `allocator_methods()`. Prices certify themselves; the talk's traders get their bound from prices that are
/// worked out beside them on the same frame, if `needs_bound`.
std::unique_ptr<lod::Allocator> make_allocator(std::string_view method, const lod::DetailMenu& menu,
                                               const lod::PriceOptions& prices, std::uint32_t most_rounds,
                                               bool needs_bound);

/// The risk over its bound, less 1. It is 1 if there is risk and no bound.
double gap_of(double risk, double lower_bound);

}  // namespace lodbench
