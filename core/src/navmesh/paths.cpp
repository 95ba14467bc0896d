#include "core/src/navmesh/search.hpp"

namespace lodbench::navigation {

struct PathFinder::State {
  const NavMesh& mesh;
  Search search;
  Corridor corridor;
};

PathFinder::PathFinder(const NavMesh& mesh) : state_(std::make_unique<State>(State{mesh, Search(mesh), {}})) {}
PathFinder::PathFinder(PathFinder&& other) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&& other) noexcept = default;
PathFinder::~PathFinder() = default;

PathStatus PathFinder::find(const Place& start, const Place& goal, Path& path, const DoorStates& doors) {
  const Surface surface{state_->mesh, doors};
  const PathStatus status = state_->search.find(surface, start, goal, state_->corridor).status;
  if (status == PathStatus::unreachable) {
    path.corners.clear();
    path.legs.clear();
  } else {
    cut_corners(surface, start, goal.point, state_->corridor);
    trace_path(state_->mesh, start, goal.point, state_->corridor, path);
  }
  return status;
}

std::uint64_t PathFinder::portals_searched() const {
  return state_->search.portals_searched();
}

}  // namespace lodbench::navigation
