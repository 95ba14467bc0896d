#include "bindings/c/src/ground.hpp"

namespace lodbench::c_api {
namespace {

lod::Float2 checked_point(const Name& name, lod_vec2 point) {
  return checked_vector(name, {point.x, point.y, 0}).xy();
}

std::vector<lod::Obstacle> read_obstacles(std::span<const lod_obstacle> given, std::span<const lod_vec2> points) {
  std::vector<lod::Obstacle> obstacles;
  std::size_t next = 0;
  for (const lod_obstacle& one : given) {
    const Name name("obstacles", obstacles.size());
    const std::uint32_t flags = within(name.dot("flags"), one.flags, 0, 2 * LOD_OBSTACLE_HEIGHTS - 1);
    lod::Obstacle& obstacle = obstacles.emplace_back();
    obstacle.is_enclosure = (flags & LOD_OBSTACLE_ENCLOSURE) != 0;
    obstacle.is_one_sided = (flags & LOD_OBSTACLE_ONE_SIDED) != 0;
    if ((flags & LOD_OBSTACLE_HEIGHTS) != 0) {
      obstacle.low_z = within(name.dot("low_z"), one.low_z, -endless, endless);
      obstacle.high_z = within(name.dot("high_z"), one.high_z, one.low_z, endless);
    }
    if (one.point_count > points.size() - next) refuse(LOD_BAD_ARGUMENT, name, "goes past the end of the points");
    for (; obstacle.points.size() < one.point_count; ++next)
      obstacle.points.push_back(checked_point({"points", next}, points[next]));
  }
  if (next < points.size()) refuse(LOD_BAD_ARGUMENT, {"points", next}, "belongs to no obstacle");
  return obstacles;
}

std::shared_ptr<Mesh> build_mesh(const navigation::Level& level, const lod_mesh_settings* given,
                                 std::span<const lod_doorway> doors) {
  const lod_mesh_settings own = or_defaults(given, lod_mesh_settings_default);
  navigation::MeshSettings settings{own.agent_radius_m,    own.agent_height_m, own.max_climb_m,
                                    own.max_slope_degrees, own.cell_size_m,    own.cell_height_m};
  for (const lod_doorway& door : doors) settings.doors.push_back({from_c(door.from), from_c(door.to)});
  navigation::MeshResult made = navigation::NavMesh::build(level, settings);
  if (!made.mesh) throw Refusal{LOD_BAD_DATA, made.error};
  return std::make_shared<Mesh>(std::move(*made.mesh));
}

}  // namespace

std::shared_ptr<const lod::ObstacleMap> obstacles_or_none(lod_handle handle) {
  if (handle == 0) return nullptr;
  const std::shared_ptr<Obstacles> obstacles = find<Obstacles>(handle);
  return {obstacles, &obstacles->map};
}

navigation::Place Mesh::place_of(const Name& argument, lod_vec3 point) const {
  const std::optional<navigation::Place> place = mesh.nearest(checked_vector(argument, point));
  if (!place) refuse(LOD_OFF_MESH, argument, "is " + shown(point) + ", which is not on a floor of the mesh; z is up");
  return *place;
}

}  // namespace lodbench::c_api

using namespace lodbench;
using namespace lodbench::c_api;

lod_status lod_obstacles_create(const lod_obstacle* obstacles, uint32_t obstacle_count, const lod_vec2* points,
                                uint32_t point_count, lod_handle* created) {
  return create(__func__, created, [&] {
    auto made = std::make_shared<Obstacles>(
        read_obstacles(array("obstacles", obstacles, obstacle_count), array("points", points, point_count)));
    for (const lod::ObstacleFault& fault : made->map.faults()) {
      refuse(LOD_BAD_DATA, {"obstacles", fault.obstacle},
             fault.kind == lod::ObstacleFault::Kind::crosses_itself
                 ? "crosses itself near " + shown(to_c(lod::on_ground(fault.place)))
                 : "has too few different points");
    }
    return made;
  });
}

lod_status lod_obstacles_find_route(lod_handle obstacles, const lod_vec2* start, const lod_vec2* goal, float radius,
                                    lod_vec2* items, uint32_t capacity, uint32_t* count) {
  return guarded(__func__, [&] {
    const std::shared_ptr<Obstacles> own = find<Obstacles>(obstacles);
    const std::scoped_lock lock(own->mutex);
    const lod::Float2 from = checked_point("start", required("start", start));
    own->route.goal = checked_point("goal", required("goal", goal));
    if (!own->graph) own->graph.emplace(own->map);
    if (!own->graph->plan(from, within("radius", radius, 0.001F, LOD_MOST_METRES), own->route))
      throw Refusal{LOD_NO_WAY, "no way from the start to the goal is wide enough"};
    std::vector<lod::Float2>& points = own->route.waypoints;
    points.push_back(from);
    std::ranges::reverse(points);
    points.push_back(own->route.goal);
    write_list(points, items, capacity, count, [](lod::Float2 point) { return lod_vec2{point.x, point.y}; });
  });
}

lod_status lod_mesh_settings_default(lod_mesh_settings* settings) {
  return guarded(__func__, [&] {
    const navigation::MeshSettings own;
    required("settings", settings) = {own.agent_radius_m,    own.agent_height_m, own.max_climb_m,
                                      own.max_slope_degrees, own.cell_size_m,    own.cell_height_m};
  });
}

lod_status lod_mesh_create(const lod_vec3* vertices, uint32_t vertex_count, const uint32_t* corners,
                           uint32_t triangle_count, const lod_mesh_settings* settings, const lod_doorway* doors,
                           uint32_t door_count, lod_handle* created) {
  return create(__func__, created, [&] {
    navigation::Level level;
    for (const lod_vec3 vertex : array("vertices", vertices, vertex_count)) level.vertices.push_back(from_c(vertex));
    const auto all = array("corners", corners, 3 * std::size_t{triangle_count}, 3 * std::size_t{LOD_MOST_ITEMS});
    for (std::size_t i = 0; i < all.size(); i += 3) level.triangles.push_back({all[i], all[i + 1], all[i + 2]});
    return build_mesh(level, settings, array("doors", doors, door_count));
  });
}

lod_status lod_mesh_create_from_obj(const char* text, uint32_t text_bytes, const lod_mesh_settings* settings,
                                    const lod_doorway* doors, uint32_t door_count, lod_handle* created) {
  return create(__func__, created, [&] {
    const std::span<const char> bytes = array("text", text, text_bytes, navigation::ObjLimits().bytes);
    const navigation::ObjReading reading = navigation::read_obj({bytes.data(), bytes.size()});
    if (!reading.error.empty()) throw Refusal{LOD_BAD_DATA, reading.error};
    return build_mesh(reading.level, settings, array("doors", doors, door_count));
  });
}

lod_status lod_mesh_nearest(lod_handle mesh, const lod_vec3* point, float sideways_m, float vertical_m,
                            lod_vec3* place) {
  return guarded(__func__, [&] {
    const std::optional<navigation::Place> found = find<Mesh>(mesh)->mesh.nearest(
        checked_vector("point", required("point", point), navigation::farthest_m),
        within("sideways_m", sideways_m, 0, endless), within("vertical_m", vertical_m, 0, endless));
    if (!found) refuse(LOD_OFF_MESH, "point", "is " + shown(*point) + ", and no part of the mesh is so near");
    required("place", place) = to_c(found->point);
  });
}

lod_status lod_mesh_find_path(lod_handle mesh, const lod_vec3* start, const lod_vec3* goal,
                              const uint32_t* closed_doors, uint32_t closed_count, lod_vec3* items, uint32_t capacity,
                              uint32_t* count) {
  return guarded(__func__, [&] {
    const std::shared_ptr<Mesh> own = find<Mesh>(mesh);
    const navigation::Place from = own->place_of("start", required("start", start));
    const navigation::Place to = own->place_of("goal", required("goal", goal));
    const auto door_count = static_cast<std::uint32_t>(own->mesh.door_count());
    navigation::DoorStates doors(closed_count > 0 ? door_count : 0);
    for (const std::uint32_t door : checked_numbers("closed_doors", closed_doors, closed_count, door_count))
      doors.set_open(door, false);
    const std::scoped_lock lock(own->mutex);
    const navigation::PathStatus status = own->finder.find(from, to, own->path, doors);
    if (status == navigation::PathStatus::unreachable) throw Refusal{LOD_NO_WAY, "no way leads to the goal"};
    if (status != navigation::PathStatus::found) throw Refusal{LOD_NO_WAY, "every way passes a closed door"};
    write_list(own->path.corners, items, capacity, count, to_c);
  });
}
