// Dotted paths into a value, such as `params.cars` or `gates.0.rel`, as used by --set and by sweeps.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/text/words.hpp"
#include "lodbench/value.hpp"

namespace lodbench::runner {

/// `gates[0].rel` and `gates.0.rel` both give "gates", "0", "rel".
Words path_steps(std::string_view path);

std::optional<std::size_t> to_index(std::string_view step);

struct Reached {
  /// Null if the path leads into a list beyond its end, or into something that has no parts.
  Value* value = nullptr;
  /// How far the path got, spelled as in messages.
  std::string place;
};

/// Follows the steps from `root`, making records where there is nothing yet.
Reached reach(Value& root, const Words& steps);

}  // namespace lodbench::runner
