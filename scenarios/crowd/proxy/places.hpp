// The floor, cut into the squares of a grid. A square has one place for each floor that passes through it.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "scenarios/crowd/ground/terrain.hpp"

namespace lodbench::crowd {

/// Read-only once it is made.
class Places {
 public:
  static constexpr std::size_t most_lookouts = 4;

  struct Place {
    /// The middle of its square, at the mean height of its floor.
    lod::Float3 center;
    /// How far its floor rises above and falls below that.
    float relief_m = 0;
    /// One over the area in which an agent's centre can be.
    float per_m2 = 0;
    /// Points of its floor, spread over it, at which a viewer can look. A sliver of floor may have none.
    std::uint32_t lookout_count = 0;
    std::array<lod::Float3, most_lookouts> lookouts{};
  };

  /// Covers all that the layout's agents can reach. Squares grow past `side_m` if there would be too many.
  Places(const Layout& layout, const Terrain& terrain, float radius, float side_m);

  [[nodiscard]] float side_m() const { return side_m_; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(places_.size()); }
  const Place& operator[](std::uint32_t place) const { return places_[place]; }

  /// The nearest one, for any point.
  [[nodiscard]] std::uint32_t at(lod::Float3 point) const {
    const std::uint32_t square = row_of(point.y) * columns_ + column_of(point.x);
    std::uint32_t best = firsts_[square];
    for (std::uint32_t other = best + 1; other < firsts_[square + 1]; ++other) {
      if (std::abs(places_[other].center.z - point.z) < std::abs(places_[best].center.z - point.z)) best = other;
    }
    return best;
  }

  /// Calls `visit(place)` for all floors of the squares that meet the box with these corners.
  template <typename Visit>
  void each_between(lod::Float2 low, lod::Float2 high, const Visit& visit) const {
    const std::uint32_t first = column_of(low.x);
    const std::uint32_t last = column_of(high.x);
    for (std::uint32_t row = row_of(low.y), last_row = row_of(high.y); row <= last_row; ++row) {
      for (std::uint32_t place = firsts_[row * columns_ + first]; place < firsts_[row * columns_ + last + 1]; ++place)
        visit(place);
    }
  }

 private:
  [[nodiscard]] std::uint32_t index_of(float offset_m, std::uint32_t count) const {
    return static_cast<std::uint32_t>(std::clamp(offset_m * per_side_, 0.0F, static_cast<float>(count - 1)));
  }
  [[nodiscard]] std::uint32_t column_of(float x) const { return index_of(x - low_.x, columns_); }
  [[nodiscard]] std::uint32_t row_of(float y) const { return index_of(y - low_.y, rows_); }
  void add_square(lod::Float2 middle, std::span<const lod::Float3> samples, float floor_gap_m);

  lod::Float2 low_;
  float side_m_ = 0;
  float per_side_ = 0;
  std::uint32_t columns_ = 0;
  std::uint32_t rows_ = 0;
  /// A square's places go from its entry to the next one's. Each has at least one.
  std::vector<std::uint32_t> firsts_;
  std::vector<Place> places_;
};

}  // namespace lodbench::crowd
