#include "scenarios/common/obstacles.hpp"

#include <fmt/format.h>

#include "core/support/text/words.hpp"
#include "scenarios/common/points.hpp"

namespace lodbench {
namespace {

Parameter points_parameter() {
  return Parameter::list("points", "The corners, in either winding. Two make a wall",
                         point_parameter("point", "", "m", 2))
      .between(2, 1e6);
}

std::string message_for(const lod::ObstacleFault& fault) {
  switch (fault.kind) {
    case lod::ObstacleFault::Kind::not_finite:
      return "a coordinate is not a finite number";
    case lod::ObstacleFault::Kind::too_few_points:
      return "too few distinct points; a wall needs two, and a polygon or an enclosure three";
    case lod::ObstacleFault::Kind::crosses_itself:
      break;
  }
  return fmt::format(
      "the polygon crosses or touches itself near ({:.6g}, {:.6g}); list its corners in order round its "
      "outline, or split it into several",
      fault.place.x, fault.place.y);
}

}  // namespace

Parameter obstacles_parameter() {
  Parameter named = Parameter::record(
      "polygon", "",
      {points_parameter().required(), Parameter::boolean("enclosure", "Keeps agents in, not out").with_default(false)});
  return Parameter::list("obstacles", "Solid polygons, each a list of points; or objects with points and enclosure",
                         Parameter::one_of("obstacle", "", {points_parameter(), std::move(named)}))
      .at_most(1e6);
}

lod::ObstacleMap read_obstacles(const Record& params, const std::vector<lod::Obstacle>& generated, Problems& problems) {
  std::vector<lod::Obstacle> obstacles;
  for (const Value& given : params["obstacles"].items()) {
    lod::Obstacle& obstacle = obstacles.emplace_back();
    obstacle.is_enclosure = given["enclosure"] == Value(true);
    for (const Value& point : (given.is_list() ? given : given["points"]).items())
      obstacle.points.push_back(point_of(point).xy());
  }
  obstacles.insert(obstacles.end(), generated.begin(), generated.end());
  lod::ObstacleMap map(obstacles);
  for (const lod::ObstacleFault& fault : map.faults())
    problems.add(item_place("obstacles", fault.obstacle), message_for(fault));
  return map;
}

std::vector<Segment> walls_of(const lod::ObstacleMap& obstacles) {
  std::vector<Segment> walls;
  for (std::size_t obstacle = 0; obstacle < obstacles.obstacle_count(); ++obstacle) {
    for (const lod::ObstacleMap::Edge& edge : obstacles.edges_of(obstacle))
      walls.push_back({edge.from.x, edge.from.y, edge.to.x, edge.to.y});
  }
  return walls;
}

}  // namespace lodbench
