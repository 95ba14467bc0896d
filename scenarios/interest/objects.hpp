// Where a scene's objects come from.
#pragma once

#include <array>
#include <memory>

#include "lodbench/interest.hpp"
#include "lodbench/scenario.hpp"

namespace lodbench::interest {

/// The purposes that key random draws.
enum class Draw : std::uint8_t { place, size, cluster, heading, change, querier_place, querier_heading };

/// Three numbers from 0 up to 1.
lod::Float3 draw(Seed seed, std::uint32_t entity, Draw purpose, std::uint64_t counter);

struct ObjectPlan {
  std::uint32_t count = 0;
  /// From the origin. z is 0 in 2D.
  lod::Float3 extent;
  bool has_heavy_tail = false;
  bool is_clustered = false;

  /// `life` counts the times that it has been drawn before.
  [[nodiscard]] lod::Float3 place(Seed seed, std::uint32_t object, std::uint64_t life) const;
  [[nodiscard]] float radius(Seed seed, std::uint32_t object, std::uint64_t life) const;
};

/// Map coordinates run to millions of metres, where floats are half a metre apart. So they are kept from an origin.
using Origin = std::array<double, 3>;

struct ObjectFile {
  Origin origin;
  std::vector<lod::Ball> balls;
};

/// A table with the columns x, y, radius and perhaps z. Null if it has a problem.
std::shared_ptr<const ObjectFile> read_objects(const std::string& path, Problems& problems);

}  // namespace lodbench::interest
