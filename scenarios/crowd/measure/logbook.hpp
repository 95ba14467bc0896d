// The crowd's tables of records, made from what the meter observes in the measured time.
#pragma once

#include <functional>
#include <optional>

#include "scenarios/crowd/measure/overlaps.hpp"
#include "scenarios/crowd/scene.hpp"

namespace lodbench::crowd {

std::vector<TableInfo> logbook_tables();

/// The rows that `sightings` would get if every agent were always in view.
double most_sightings(const Scene& scene);

/// It takes 72 bytes an agent, and the cells of `sightings` if those are kept.
class Logbook {
 public:
  /// What an agent did in one frame.
  struct Step {
    /// Where it ended.
    lod::Float2 position;
    float speed = 0;
    /// The length of the change in its velocity.
    float change = 0;
    bool is_stalled = false;
    bool is_in_view = false;
  };
  /// An agent's way to its first goal, warm-up included.
  struct Trip {
    double time_s = 0;
    double path_m = 0;
    bool has_arrived = false;
  };

  explicit Logbook(const Scene& scene) : scene_(scene), accounts_(scene.layout.members.size()) {}

  /// Says that this one of `logbook_tables()` will be asked for.
  void keep(std::string_view table);
  /// For each agent that is present, in each frame.
  void note_step(std::uint32_t member, const Step& step);
  /// In a frame in which overlaps are counted: first each one, for both of its agents, and then all who are present.
  void note_overlap(std::uint32_t member) { ++accounts_[member].overlaps_now; }
  void note_sample(std::span<const Body> bodies, std::uint64_t frames_done);

  /// `trip_of` gives a member's trip, or nothing if it has no goal.
  [[nodiscard]] RecordTable agents(const std::function<std::optional<Trip>(std::uint32_t)>& trip_of) const;
  [[nodiscard]] RecordTable sightings() const { return sightings_.value_or(RecordTable()); }

 private:
  /// One agent's sums over its frames.
  struct Account {
    double speed = 0;
    double change = 0;
    double overlaps = 0;
    std::uint32_t frames = 0;
    std::uint32_t frames_stalled = 0;
    std::uint32_t frames_in_view = 0;
    std::uint32_t frames_sampled = 0;
    std::uint32_t overlaps_now = 0;
    Step last_step;
  };

  const Scene& scene_;
  std::vector<Account> accounts_;
  std::optional<RecordTable> sightings_;
};

}  // namespace lodbench::crowd
