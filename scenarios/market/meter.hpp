// Scores what happened in view, from the positions that a renderer would have shown. It reads no level but existence,
// and the bones, which say how far the pose shown is from the full one.
// Everything counts by its apparent height: 1 within 4 m, and a tenth at 40 m.
#pragma once

#include <unordered_map>

#include "scenarios/market/people.hpp"

namespace lodbench::market {

class Meter {
 public:
  /// Sums of apparent heights, over one frame or many.
  struct Tally {
    double people = 0;
    double missing = 0;
    double overlaps = 0;
    double jerks = 0;
    double aimless = 0;
    double stiffness = 0;
    double pops = 0;
    double changes = 0;

    /// The score, if the sums cover so many frames of `step_s`.
    [[nodiscard]] double faults(double frames, double step_s) const;
  };

  explicit Meter(const Scene& scene) : scene_(scene) {}

  /// Called after every frame. Those of the warm-up only leave memories.
  void watch(const People& people, std::span<const lod::Viewer> viewers, bool is_measured, bool is_following);
  [[nodiscard]] Record metrics() const;
  /// What the latest measured frame added.
  [[nodiscard]] Tally last_frame() const;

 private:
  /// What the viewers have of an entity that they have seen, or whose empty place they have.
  struct Memory {
    std::uint32_t frame = 0;
    std::uint32_t frames_watched = 0;
    /// 0 if it was not there.
    std::uint32_t incarnation = 0;
    float size = 0;
    lod::Float2 position;
    lod::Float2 step;
    /// Of the stretch that is being watched for aimlessness.
    lod::Float2 start;
    float walked_m = 0;
    bool is_aimless = false;
  };

  void see(const People& people, std::uint32_t entity, float size, Tally& tally);
  void watch_walk(Memory& memory, lod::Float2 position, Tally& tally) const;
  [[nodiscard]] bool overlaps(const People& people, std::uint32_t entity) const;

  const Scene& scene_;
  std::uint32_t frame_ = 1;
  std::unordered_map<std::uint32_t, Memory> memories_;
  std::vector<std::pair<std::uint32_t, float>> in_view_;
  lod::SightLines lines_;
  Tally total_;
  Tally total_before_;
  double frames_ = 0;
  double frames_following_ = 0;
  double frames_lost_ = 0;
};

}  // namespace lodbench::market
