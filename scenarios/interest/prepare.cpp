// From parameters to a scene.
#include <numbers>

#include "core/support/portable_math.hpp"
#include "core/support/text/words.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/common/record_tables.hpp"
#include "scenarios/common/steps.hpp"
#include "scenarios/interest/interest.hpp"
#include "scenarios/interest/scene.hpp"

namespace lodbench::interest {
namespace {

using std::numbers::pi;

constexpr double slides_objects = 50'000;
constexpr double slides_queriers = 50;

/// Of all pairs of a query and an object, from a sample.
double estimate_share_accepted(const Scene& scene) {
  constexpr std::size_t queries_tried = 16;
  const std::size_t objects = scene.file ? scene.file->balls.size() : scene.objects.count;
  const std::size_t objects_tried = std::min<std::size_t>(objects, 1000);
  const auto ball = [&](std::size_t index) {
    const auto object = static_cast<std::uint32_t>(index);
    return scene.file ? scene.file->balls[object]
                      : lod::Ball{scene.objects.place(0, object, 0), scene.objects.radius(0, object, 0)};
  };
  std::array<lod::InterestQuery, queries_tried> queries;
  for (std::size_t i = 0; i < queries_tried; ++i) {
    queries[i] = scene.queries.empty()
                     ? lod::InterestQuery::at(ball(i * objects / queries_tried).center, scene.min_solid_angle_sr)
                     : scene.queries[i * scene.queries.size() / queries_tried];
  }
  double accepted = 0;
  for (std::size_t i = 0; i < objects_tried; ++i) {
    const lod::Bounds bounds = bounds_of(ball(i * objects / objects_tried));
    for (const lod::InterestQuery& query : queries)
      accepted += query.accepts(bounds) && query.low != bounds.low ? 1 : 0;
  }
  return accepted / static_cast<double>(queries_tried * objects_tried);
}

class InterestWorld final : public World {
 public:
  InterestWorld(Scene scene, const Timeline& timeline)
      : scene_(std::move(scene)), timeline_(timeline), share_accepted_(estimate_share_accepted(scene_)) {}

  [[nodiscard]] Timeline timeline() const override { return timeline_; }
  [[nodiscard]] Record facts() const override {
    Record facts{{"objects", scene_.file ? scene_.file->balls.size() : scene_.objects.count},
                 {"queriers", scene_.queriers + scene_.queries.size()}};
    if (scene_.queries.empty()) facts.append("min_solid_angle_sr", scene_.min_solid_angle_sr);
    return facts;
  }
  [[nodiscard]] double memory_bytes(std::string_view method) const override {
    const double objects = facts()["objects"].number();
    const double queriers = facts()["queriers"].number();
    const double results = share_accepted_ * objects * queriers;
    const double bytes = 300 * objects + 400 * queriers + (method == "cuts" ? 60 : 16) * results;
    if (method != "distributed") return bytes;
    return bytes + 2e5 * scene_.servers + 300 * std::min(results, objects * std::min<double>(scene_.servers, queriers));
  }
  [[nodiscard]] std::string why_not_recorded(std::string_view /*table*/, std::string_view /*method*/) const override {
    return why_too_many_rows(facts()["queriers"].number() * timeline_.duration_s / timeline_.step_s,
                             "lower queriers or duration_s");
  }
  [[nodiscard]] std::unique_ptr<Simulation> start(std::string_view method, Seed seed) const override {
    return start_simulation(scene_, method, seed);
  }

 private:
  Scene scene_;
  Timeline timeline_;
  double share_accepted_;
};

double read_angle_sr(const Record& params, const Record& own, double otherwise_sr, const std::string& place,
                     Problems& problems) {
  if (own["min_pixels"].is_null()) return own["min_solid_angle_sr"].optional_number().value_or(otherwise_sr);
  if (!own["min_solid_angle_sr"].is_null())
    problems.add(field_place(place, "min_pixels"), "min_solid_angle_sr is given too; leave one out, or set it to null");
  const double half_view = params["field_of_view_deg"].number() * pi / 360;
  return lod::solid_angle_of_pixels_sr(
      own["min_pixels"].number(),
      params["screen_height_px"].number() / 2 * portable::cos(half_view) / portable::sin(half_view));
}

/// By bisection, as the C library's cube root may differ between machines.
double cube_root(double value) {
  double low = 0;
  double high = std::max(value, 1.0);
  for (int i = 0; i < 60; ++i) {
    const double middle = (low + high) / 2;
    (middle * middle * middle < value ? low : high) = middle;
  }
  return high;
}

void plan_objects(const Record& params, Scene& scene) {
  const double count = params["objects"].optional_number().value_or(slides_objects);
  const bool is_flat = params["dimensions"].integer() == 2;
  const auto side = static_cast<float>(params["world_size"].optional_number().value_or(
      is_flat ? 1000 * std::sqrt(count / slides_objects) : 300 * cube_root(count / slides_objects)));
  scene.objects = {static_cast<std::uint32_t>(count),
                   {side, side, is_flat ? 0 : side},
                   params["scene"].text() != "uniform",
                   params["scene"].text() == "clustered"};
  scene.bounds.high = scene.objects.extent;
  scene.moving_share = params["moving_share"].number();
  scene.object_speed = float_of(params["object_speed"]);
  scene.changing_share = params["changing_share"].number();
}

void load_objects(const Record& params, SharedInputs& shared, Scene& scene, Problems& problems) {
  for (const char* name : {"objects", "world_size"}) {
    if (!params[name].is_null()) problems.add(name, "objects_file is given too; leave one out, or set it to null");
  }
  for (const char* name : {"moving_share", "changing_share"}) {
    if (params[name].number() > 0) problems.add(name, "the objects of a file stand still; set this to 0");
  }
  const std::string& path = params["objects_file"].text();
  scene.file = shared.get<ObjectFile>("interest objects " + path, [&] { return read_objects(path, problems); });
  if (!scene.file) return;
  scene.bounds = bounds_of(scene.file->balls[0]);
  for (const lod::Ball& ball : scene.file->balls) scene.bounds = joined(scene.bounds, bounds_of(ball));
}

void read_queries(const Record& params, Scene& scene, Problems& problems) {
  scene.min_solid_angle_sr = read_angle_sr(params, params, 4 * pi / 1000, "", problems);
  scene.querier_speed = float_of(params["querier_speed"]);
  for (const Value& query : params["queries"].items()) {
    const double angle_sr = read_angle_sr(params, query.record(), scene.min_solid_angle_sr,
                                          item_place("queries", scene.queries.size()), problems);
    const List& position = query["position"].list();
    const auto coordinate = [&](std::size_t axis) {
      return static_cast<float>((axis < position.size() ? position[axis].number() : 0) - scene.origin()[axis]);
    };
    scene.queries.push_back(lod::InterestQuery::at({coordinate(0), coordinate(1), coordinate(2)}, angle_sr));
  }
  if (scene.queries.empty()) {
    scene.queriers = static_cast<std::uint32_t>(params["queriers"].optional_number().value_or(slides_queriers));
  } else if (!params["queriers"].is_null()) {
    problems.add("queriers", "queries is given too; leave one out, or set it to null");
  }
}

}  // namespace

std::unique_ptr<World> Interest::prepare(const Record& params, SharedInputs& shared, Problems& problems) const {
  const std::size_t earlier = problems.reports();
  const double frame_s = params["frame_s"].number();
  const Timeline timeline{frame_s, params["warmup_s"].number(), params["duration_s"].number(), frame_s};
  Scene scene{.frame_s = frame_s,
              .warmup_frames = whole_steps(timeline.warmup_s, frame_s),
              .tree = {.branching = params["branching"].integer<std::uint32_t>(),
                       .builds_in_bulk = params["bulk_build"].boolean()},
              .hysteresis = float_of(params["hysteresis"]),
              .servers = params["servers"].integer<std::uint32_t>(),
              .max_drift = float_of(params["max_drift"]),
              .connect = connect_};
  if (!params["range"].is_null()) scene.distance_range = float_of(params["range"]);
  params["objects_file"].is_null() ? plan_objects(params, scene) : load_objects(params, shared, scene, problems);
  read_queries(params, scene, problems);
  if (timeline.duration_s < frame_s) problems.add("duration_s", "this holds no frame; raise it");
  if (problems.reports() != earlier || (!scene.file && !params["objects_file"].is_null())) return nullptr;
  return std::make_unique<InterestWorld>(std::move(scene), timeline);
}

}  // namespace lodbench::interest
