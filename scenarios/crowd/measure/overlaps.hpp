// Finds the agents that overlap. It shares no code with the avoidance that it judges.
#pragma once

#include <functional>
#include <set>
#include <span>

#include "scenarios/crowd/layout/layout.hpp"

namespace lodbench::crowd {

struct Body {
  lod::Float3 position;
  std::uint32_t member;
};

struct Overlap {
  /// Places among the bodies.
  std::uint32_t first;
  std::uint32_t second;
  float depth_m;
};

class OverlapFinder {
 public:
  using Report = std::function<void(const Overlap&)>;

  explicit OverlapFinder(const Layout& layout);

  /// Reports each pair once that overlaps by over 1% of the smaller radius, unless neither avoids the other's layer.
  /// On a level, bodies are upright cylinders. In a corridor, they overlap across its joined ends too.
  void find(std::span<const Body> bodies, const Report& report);

 private:
  struct Placed {
    lod::Float3 position;
    std::uint32_t body;
    std::uint32_t cell;
  };

  void find_in_place(std::span<const Body> bodies, const Report& report);
  void find_across_ends(std::span<const Body> bodies, const Report& report);
  /// Without the height on a level, which only tells floors apart.
  [[nodiscard]] lod::Float3 center_of(const Body& body) const {
    return layout_.level ? lod::on_ground(body.position.xy()) : body.position;
  }
  void sort_into_cells(std::span<const Body> bodies, float diameter);
  [[nodiscard]] std::uint32_t cell_at(lod::Float3 position) const;
  [[nodiscard]] float class_of(const Body& body) const { return classes_[layout_.members[body.member].kind]; }
  void test(std::span<const Body> bodies, std::uint32_t first, std::uint32_t second, const Report& report) const;
  /// Tests it against those from a place in `sorted_` up to a cell, which may lie round the ring's end.
  void test_run(std::span<const Body> bodies, std::uint32_t body, std::uint32_t first, std::uint32_t end_cell,
                const Report& report) const;

  const Layout& layout_;
  /// By kind, the largest diameter in its class of sizes. A few giants must not widen everyone's cells.
  std::vector<float> classes_;
  std::set<float> diameters_;
  /// The cells hold one class, and are as wide as its diameter. They are numbered row by row round a ring, so far ones
  /// may share a number.
  float diameter_ = 0;
  std::uint32_t cells_ = 0;
  std::uint32_t row_ = 0;
  std::vector<Placed> unsorted_;
  /// The bodies of a cell go from its start to the next one's.
  std::vector<Placed> sorted_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace lodbench::crowd
