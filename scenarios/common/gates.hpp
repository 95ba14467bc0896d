// A scenario's default gates, as a config would have them.
#pragma once

#include <string_view>

#include "lodbench/value.hpp"

namespace lodbench {

inline Record at_most(std::string_view metric, double most) {
  return {{"type", "limit"}, {"metric", metric}, {"max", most}};
}

inline Record at_least(std::string_view metric, double least) {
  return {{"type", "limit"}, {"metric", metric}, {"min", least}};
}

inline Record equivalent(std::string_view metric, double rel) {
  return {{"type", "equivalent"}, {"metric", metric}, {"rel", rel}};
}

inline Record no_higher(std::string_view metric, double rel) {
  return {{"type", "no_higher"}, {"metric", metric}, {"rel", rel}};
}

inline Record speedup(double least) {
  return {{"type", "speedup"}, {"min", least}};
}

inline Record for_variant(std::string_view variant, Record gate, std::string_view against = {}) {
  gate.append("variant", variant);
  if (!against.empty()) gate.append("against", against);
  return gate;
}

}  // namespace lodbench
