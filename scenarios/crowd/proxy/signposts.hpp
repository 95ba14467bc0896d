// The shortest ways between all corners of a level. With them a ghost's way takes two looks round and no search, which
// would cost as much as all the rest of its journey. They depend on the mesh alone, and not on the agents.
#pragma once

#include "lodbench/parallel.hpp"
#include "scenarios/crowd/ground/terrain.hpp"
#include "scenarios/crowd/proxy/outlook.hpp"

namespace lodbench::crowd {

/// Read-only once it is made.
class Signposts {
 public:
  /// A corner at which a way from a point can make its first bend.
  struct Bend {
    std::uint32_t corner;
    /// Of the Outlook from that point.
    std::uint32_t window;
    float distance_m;
  };
  /// One for each thread.
  struct Scratch {
    Outlook from_start;
    Outlook from_goal;
    std::vector<Bend> first_bends;
    std::vector<Bend> last_bends;
  };

  /// The mesh must outlive this. One that has over 4,096 corners, or is so open that a corner sees over 64 others on
  /// average, gets no signposts.
  Signposts(const navigation::NavMesh& mesh, const ParallelFor& parallel_for);

  /// Replaces `way` with the shortest, taking all doors as open. Returns false if the signposts do not know one, and
  /// it must be searched for.
  bool find_way(const navigation::Place& start, const navigation::Place& goal, Scratch& scratch, Way& way) const;

 private:
  /// Where a wall juts out into the floor.
  struct Corner {
    navigation::Place place;
    /// Of length 1, along the wall to the corner and on from it. The floor is on their left.
    lod::Float2 in;
    lod::Float2 out;
  };
  /// A straight walk from one corner to another.
  struct Link {
    std::uint32_t to;
    float length_m;
    /// In `floor_points_`: those that lie between the two.
    std::uint32_t first_point;
    std::uint32_t points;
    std::uint64_t doors;
  };

  void find_corners();
  [[nodiscard]] bool link_corners();
  void point_to(std::uint32_t goal);
  void list_bends(const Outlook& outlook, std::vector<Bend>& bends) const;

  const navigation::NavMesh& mesh_;
  std::vector<Corner> corners_;
  /// The corners on each polygon's rim go from its entry in `first_rim_corners_` to the next polygon's.
  std::vector<std::uint32_t> rim_corners_;
  std::vector<std::uint32_t> first_rim_corners_;
  /// By the corner that they start at.
  std::vector<std::vector<Link>> links_;
  std::vector<lod::Float3> floor_points_;
  /// A row for each corner as the goal. It has each corner's distance from there, and which of its links leads there.
  /// Both are empty without signposts.
  std::vector<float> distances_m_;
  std::vector<std::uint16_t> next_links_;
};

}  // namespace lodbench::crowd
