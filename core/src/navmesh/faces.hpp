// Cutting a face into triangles.
#pragma once

#include <span>

#include "lodbench/level.hpp"

namespace lodbench::navigation {

/// Appends two triangles fewer than the face has corners, wound as it is. A convex face becomes a fan from its first
/// corner. Returns the tests of a corner against a triangle that it took, which are 0 for a convex face.
std::uint64_t add_face(std::span<const std::uint32_t> corners, Level& level);

}  // namespace lodbench::navigation
