// Points as they stand in configs and frames.
#pragma once

#include <string>

#include "lodbench/parameter.hpp"
#include "lodbench/vectors.hpp"

namespace lodbench {

/// Positions are floats, which out here are 8 mm apart.
inline constexpr double farthest_m = 1e5;

/// A list of two numbers, or of up to `most_dimensions`.
Parameter point_parameter(std::string name, std::string help, std::string unit, int most_dimensions);

inline float float_of(const Value& number) {
  return static_cast<float>(number.number());
}

lod::Float3 point_of(const Value& list);
/// The shortest decimal that reads back as this float.
double decimal_of(float number);
List point_value(lod::Float3 point, bool has_height);

}  // namespace lodbench
