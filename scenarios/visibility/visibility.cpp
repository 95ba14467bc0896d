// What the scenario declares, and how its parameters become a scene.
#include "scenarios/visibility/visibility.hpp"

#include <fmt/format.h>

#include "core/support/text/numbers.hpp"
#include "scenarios/common/gates.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/common/record_tables.hpp"
#include "scenarios/visibility/scene.hpp"

namespace lodbench::visibility {
namespace {

constexpr double most_cells_a_side = 4096;
constexpr double most_memberships = 2e8;

class VisibilityWorld final : public World {
 public:
  explicit VisibilityWorld(Scene scene) : scene_(std::move(scene)) {}

  [[nodiscard]] Timeline timeline() const override {
    return {scene_.frame_s, 0, scene_.duration_s, 10 * scene_.frame_s};
  }
  [[nodiscard]] Record facts() const override {
    return {{"objects", scene_.objects}, {"cells", scene_.cells.columns * scene_.cells.rows}};
  }
  [[nodiscard]] double memory_bytes(std::string_view method) const override {
    const double side = scene_.cells.columns;
    const double cells_under = std::min(2.0 * scene_.largest_radius / scene_.cells.cell_size + 1, side);
    const double share_in_range =
        std::min(2.0 * (scene_.viewers.lens.range() + scene_.largest_radius) / scene_.world_size, 1.0);
    const double candidates = static_cast<double>(scene_.viewers.paths.size()) * share_in_range * share_in_range;
    const double memberships = method == "per_object" ? 0 : cells_under * cells_under;
    return scene_.objects * (150 + 6 * memberships + 8 * candidates) + 24 * side * side;
  }
  [[nodiscard]] std::string why_not_recorded(std::string_view /*table*/, std::string_view /*method*/) const override {
    return why_too_many_rows(scene_.duration_s / scene_.frame_s, "lower duration_s, or raise frame_s");
  }
  [[nodiscard]] std::unique_ptr<Simulation> start(std::string_view method, Seed seed) const override {
    return start_simulation(scene_, method, seed);
  }

 private:
  Scene scene_;
};

std::vector<Parameter> parameters() {
  std::vector<Parameter> all{
      Parameter::integer("objects", "How many there are").between(1, 2e7).with_default(20'000),
      Parameter::number("world_size", "The side of the square in which they move")
          .in("m")
          .between(1, farthest_m)
          .with_default(1000),
      Parameter::number("object_radius", "That of the largest; the smallest have a quarter of it")
          .in("m")
          .between(0, 1e4)
          .with_default(1),
      Parameter::number("speed", "Their top speed along each axis; the slowest have half of it")
          .in("m/s")
          .between(0, 1e4)
          .with_default(1.5),
      Parameter::number("roam_distance", "How far they swing to each side")
          .in("m")
          .between(0.1, farthest_m)
          .with_default(50),
      Parameter::number("cell_size", "The side of a cell").in("m").between(0.01, farthest_m).with_default(20),
      Parameter::choice("prediction",
                        "For events: from a bound on acceleration, or along a straight line, which is the control",
                        {"bounded", "straight"})
          .with_default("bounded"),
      Parameter::number("frame_s", "The length of a frame").in("s").between(1e-3, 10).with_default(0.02),
      Parameter::number("duration_s", "The measured time").in("s").above(0).at_most(1e6).with_default(30)};
  for (Parameter& parameter : viewer_parameters()) all.push_back(std::move(parameter));
  return all;
}

void check(const Record& params, double cells_a_side, Problems& problems) {
  const auto number = [&params](const char* name) { return params[name].number(); };
  const double cells_under = std::min(2 * number("object_radius") / number("cell_size") + 1, cells_a_side);
  if (cells_a_side > most_cells_a_side || number("objects") * cells_under * cells_under > most_memberships)
    problems.add("cell_size",
                 fmt::format("found {} m, which makes too many cells for this world and these objects; raise it",
                             exact_text(number("cell_size"))));
  if (2 * number("roam_distance") > number("world_size"))
    problems.add("roam_distance", fmt::format("found {} m, which is more than half of world_size; lower it",
                                              exact_text(number("roam_distance"))));
  if (number("speed") * number("frame_s") > number("roam_distance"))
    problems.add("speed", "an object would cover its whole roam_distance within a frame; lower it");
  if (number("duration_s") < number("frame_s")) problems.add("duration_s", "this holds no frame; raise it");
  if (params["viewers"] == Value(0) || params["viewers"] == Value(List()))
    problems.add("viewers", "nobody is looking; give at least 1");
  check_viewer_paths(params, 2, "the world is", problems);
}

}  // namespace

ScenarioInfo Visibility::info() const {
  return {.name = "visibility",
          .summary = "Moving objects with extents, and three ways to find those that a viewer sees",
          .parameters = parameters(),
          .methods = {{"per_object", "Tests every object in every frame"},
                      {"per_cell", "Puts every object in its cells in every frame, and tests those in visible cells"},
                      {"events", "Touches an object only when it is predicted to enter or leave a cell"}},
          .metrics = {{"visible_mean", "Objects found visible, averaged over frames"},
                      {"missed", "Times that a visible object was not found"},
                      {"candidates", "Objects tested exactly against the view", true},
                      {"objects_touched", "Objects whose place was worked out to find those", true},
                      {"cell_changes", "Times that an object's cells changed", true},
                      {"events", "Events taken from the queue", true},
                      {"early_events", "Those that changed nothing, and were predicted anew", true}},
          .default_variants = {"per_object", "per_cell", "events"},
          .default_gates = {at_most("missed", 0), at_least("visible_mean", 0.01),
                            for_variant("events", speedup(1.5), "per_cell")},
          .tables = {frames_table()}};
}

std::unique_ptr<World> Visibility::prepare(const Record& params, SharedInputs& /*shared*/, Problems& problems) const {
  const std::size_t earlier = problems.reports();
  const float world_size = float_of(params["world_size"]);
  const float radius = float_of(params["object_radius"]);
  const double cells_a_side = std::ceil((world_size + 2 * radius) / params["cell_size"].number());
  check(params, cells_a_side, problems);
  if (problems.reports() != earlier) return nullptr;

  const auto side = static_cast<std::int16_t>(cells_a_side);
  return std::make_unique<VisibilityWorld>(
      Scene{.objects = params["objects"].integer<std::uint32_t>(),
            .world_size = world_size,
            .largest_radius = radius,
            .top_speed = params["speed"].number(),
            .roam_distance = float_of(params["roam_distance"]),
            .cells = {{-radius, -radius}, float_of(params["cell_size"]), side, side},
            .frame_s = params["frame_s"].number(),
            .duration_s = params["duration_s"].number(),
            .predicts_straight = params["prediction"].text() == "straight",
            .viewers = read_viewers(params, {}, {world_size, world_size, 0})});
}

}  // namespace lodbench::visibility
