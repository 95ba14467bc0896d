// Finding room for an agent that is handed to the full model.
#pragma once

#include "scenarios/crowd/methods/mover.hpp"

namespace lodbench::crowd {

class RoomFinder {
 public:
  /// Both must outlive this. `spacing_m` is the distance between centres at which a crowd stands at ease.
  RoomFinder(const Scene& scene, Population& population, float spacing_m);

  /// A place near `point`, in a straight walk from it, at which the member overlaps no walker. If the point is out of
  /// view, so is the place, which is then at most `reach_m` away. In view, it looks three times as far. The place is
  /// not in the direction `barred`, if that is not 0, so that one in a queue is not put through the door.
  std::optional<lod::Float3> find(std::uint32_t member, lod::Float3 point, lod::Float2 barred, float reach_m,
                                  std::span<const lod::Viewer> viewers);

 private:
  struct Wish {
    lod::Float3 point;
    lod::Float2 barred;
    float radius;
  };
  struct Occupant {
    lod::Float2 position;
    /// From its centre to the newcomer's.
    float least_distance_m;
  };

  void list_occupants(lod::Float3 center, float reach_m, float radius, float spacing_m);
  [[nodiscard]] bool is_free(lod::Float2 point);
  std::optional<lod::Float3> search(const Wish& wish, float reach_m, float spacing_m,
                                    std::span<const lod::Viewer> avoided);

  const Layout& layout_;
  Walkers& walkers_;
  const Terrain& terrain_;
  float spacing_m_;
  float largest_radius_;
  std::vector<lod::AgentId> near_;
  std::vector<Occupant> occupants_;
};

}  // namespace lodbench::crowd
