// The simulation that the levels of detail switch. Whoever does not exist keeps only a home and a place, and the rest
// is drawn anew when they come back.
#pragma once

#include "lodbench/crowd.hpp"
#include "lodbench/waypoints.hpp"
#include "scenarios/market/scene.hpp"

namespace lodbench::market {

class People {
 public:
  /// Nobody exists at first.
  People(const Scene& scene, Seed seed);

  void set_levels(std::uint32_t entity, Levels levels, std::span<const lod::Viewer> viewers);
  void step(std::span<const lod::Viewer> viewers, const ParallelFor& parallel_for);

  [[nodiscard]] Levels levels(std::uint32_t entity) const { return levels_[entity]; }
  [[nodiscard]] bool is_person(std::uint32_t entity) const { return entity < scene_.people; }
  /// As a renderer would show them, so they only move when they are updated.
  [[nodiscard]] std::span<const lod::Float3> positions() const { return positions_; }
  /// 0 for a person who is browsing, and will be for a while yet; else 1.
  [[nodiscard]] std::span<const float> motions() const { return motions_; }
  [[nodiscard]] const lod::CellGrid& grid() const { return grid_; }
  /// Rises each time that the entity is drawn anew.
  [[nodiscard]] std::uint32_t incarnation(std::uint32_t entity) const { return records_[entity].incarnation; }
  /// Of the last step, with those who came to exist before it.
  [[nodiscard]] const Usage& usage() const { return usage_; }
  [[nodiscard]] std::uint64_t updates() const { return updates_; }
  /// That of the last step, and of the changes of level before it.
  [[nodiscard]] const WorkAmounts& work() const { return work_; }
  /// From now on poses are counted, but not made. Nothing reads a mesh, so only the time that a step takes changes.
  void skip_poses() { makes_poses_ = false; }

 private:
  struct Record {
    lod::Float2 home;
    std::uint32_t draws = 0;
    std::uint32_t incarnation = 0;
    std::uint32_t left_frame = 0;
    /// Its place among the walkers, while it is one.
    std::uint32_t walker = 0;
  };
  struct Walker {
    std::uint32_t entity = 0;
    lod::AgentId agent;
    lod::Route route;
    lod::Float2 heading;
    /// The frames in which it gives its goal up, walks on after browsing, and next turns at random.
    std::uint32_t goal_until = 0;
    std::uint32_t browses_until = 0;
    std::uint32_t turns_at = 0;
  };

  [[nodiscard]] Draws draws_of(std::uint32_t entity) { return {seed_, entity, records_[entity].draws}; }
  [[nodiscard]] std::uint32_t frame_after(double seconds) const;
  void place_everyone();
  void put(std::uint32_t entity, lod::Float2 position);
  void draw_return(std::uint32_t entity, std::span<const lod::Viewer> viewers);
  void drift_empty_places(std::span<const lod::Viewer> viewers);
  void animate(std::uint32_t entity, Bones level);
  void add_walker(std::uint32_t entity);
  void remove_walker(std::uint32_t entity);
  void pick_goal(Walker& walker, lod::Float2 position);
  [[nodiscard]] lod::Float2 walk_to_goal(Walker& walker, lod::Float2 position, bool runs_errands);
  [[nodiscard]] lod::Float2 wander(Walker& walker, lod::Float2 position);

  const Scene& scene_;
  Seed seed_;
  std::uint32_t frame_ = 0;
  std::vector<Record> records_;
  std::vector<Levels> levels_;
  std::vector<lod::Float3> positions_;
  std::vector<float> motions_;
  lod::CellGrid grid_;
  lod::Crowd crowd_;
  lod::WaypointGraph graph_;
  std::vector<Walker> walkers_;
  std::vector<std::uint32_t> due_;
  Usage steady_usage_{};
  Usage creation_usage_{};
  Usage usage_{};
  std::uint64_t updates_ = 0;
  /// What every step has, and what the next one has so far.
  WorkAmounts standing_work_;
  WorkAmounts pending_work_;
  WorkAmounts work_;
  Skeleton::Posed posed_;
  bool makes_poses_ = true;
};

}  // namespace lodbench::market
