// Which places the viewers can see, or soon might. It uses only where they are and how they move now.
#pragma once

#include "scenarios/crowd/methods/mover.hpp"
#include "scenarios/crowd/proxy/places.hpp"

namespace lodbench::crowd {

/// A place is watched while it is in or next to a view cone, and it or a neighbour has lately been in a line of sight.
class Watch {
 public:
  /// All must outlive this.
  Watch(const Scene& scene, const Places& places, const Terrain& terrain);

  /// Returns the places that have begun to be watched in this frame.
  std::span<const std::uint32_t> update(const Frame& frame);
  [[nodiscard]] bool is_watched(std::uint32_t place) const { return marks_[place].watched_until > now_; }
  [[nodiscard]] std::uint64_t sight_tests() const { return sight_tests_; }

 private:
  /// All are numbers of frames.
  struct Marks {
    std::uint32_t in_cone_until = 0;
    std::uint32_t next_look = 0;
    std::uint32_t near_sight_until = 0;
    std::uint32_t watched_until = 0;
  };

  void look_from(const lod::Viewer& viewer);
  [[nodiscard]] bool is_in_sight(std::uint32_t place, lod::Float3 eye, lod::Float3 next_eye, bool is_first_look);
  void note_sight_of(lod::Float3 point);

  const Places& places_;
  const Terrain& terrain_;
  bool has_walls_;
  /// From a place's centre to the farthest that a body which is listed there can reach.
  float reach_m_;
  std::uint32_t linger_frames_;
  std::uint32_t look_frames_;
  std::uint32_t now_ = 0;
  std::vector<Marks> marks_;
  /// By place and lookout: what last hid it.
  std::vector<std::array<std::uint32_t, Places::most_lookouts>> hiders_;
  std::vector<std::uint32_t> in_cones_;
  std::vector<std::uint32_t> begun_;
  std::uint64_t sight_tests_ = 0;
};

}  // namespace lodbench::crowd
