#include "scenarios/interest/stage.hpp"

#include "core/support/random.hpp"

namespace lodbench::interest {
namespace {

using lod::Float3;

constexpr double turn_every_s = 10;

}  // namespace

Stage::Stage(const Scene& scene, Seed seed) : scene_(scene), seed_(seed), queries_(scene.queries) {
  balls_.reserve(scene.objects.count);
  for (std::uint32_t object = 0; object < scene.objects.count; ++object)
    balls_.push_back({scene.objects.place(seed, object, 0), scene.objects.radius(seed, object, 0)});
  velocities_.resize(static_cast<std::size_t>(std::round(scene.moving_share * scene.objects.count)));

  // Queriers start where the objects are, a few metres from a random one.
  querier_velocities_.resize(scene.queriers);
  queries_.reserve(queries_.size() + scene.queriers);
  for (std::uint32_t querier = 0; querier < scene.queriers; ++querier) {
    const auto bits =
        static_cast<std::uint32_t>(random_bits(seed, querier, static_cast<std::uint32_t>(Draw::querier_place), 1));
    const Float3 aside = 20 * draw(seed, querier, Draw::querier_place, 0) - Float3{10, 10, 10};
    const Float3 place =
        balls()[pick_below(bits, static_cast<std::uint32_t>(balls().size()))].center + lod::on_ground(aside.xy());
    queries_.push_back(lod::InterestQuery::at(place, scene.min_solid_angle_sr));
  }
}

/// Straight on, with a turn now and then, and back from the edges.
void Stage::wander(std::uint32_t entity, Draw purpose, float speed, Float3& position, Float3& velocity) const {
  const lod::Bounds& bounds = scene_.bounds;
  const auto period = static_cast<std::uint64_t>(turn_every_s / scene_.frame_s) + 1;
  if (frame_ == 1 || (frame_ + entity) % period == 0) {
    Float3 way = draw(seed_, entity, purpose, frame_) - Float3{0.5F, 0.5F, 0.5F};
    if (bounds.low.z == bounds.high.z) way.z = 0;
    velocity = (speed / std::max(length(way), 1e-6F)) * way;
  }
  for (float Float3::* axis : {&Float3::x, &Float3::y, &Float3::z}) {
    if (velocity.*axis < 0 ? position.*axis < bounds.low.*axis : position.*axis > bounds.high.*axis)
      velocity.*axis = -(velocity.*axis);
  }
  position = position + static_cast<float>(scene_.frame_s) * velocity;
}

/// It appears if it was gone. Otherwise it jumps, is resized or vanishes.
void Stage::change(std::uint32_t object, float kind) {
  lod::Ball& ball = balls_[object];
  const bool was_gone = ball.radius < 0;
  if (was_gone || kind < 0.45F) ball.center = scene_.objects.place(seed_, object, frame_);
  if (was_gone || kind >= 0.45F)
    ball.radius = scene_.objects.radius(seed_, object, frame_) * (was_gone ? 1 : 0.325F + kind);
  if (!was_gone && kind >= 0.9F) ball.radius = -1;
  changed_.push_back(object);
}

void Stage::next_frame() {
  ++frame_;
  for (std::uint32_t object = 0; object < velocities_.size(); ++object)
    wander(object, Draw::heading, scene_.object_speed, balls_[object].center, velocities_[object]);
  changed_.clear();
  const auto changes_by = [this](std::uint64_t frame) {
    return static_cast<std::uint64_t>(scene_.changing_share * scene_.objects.count * static_cast<double>(frame));
  };
  for (std::uint64_t change_number = changes_by(frame_ - 1); change_number < changes_by(frame_); ++change_number) {
    const std::uint64_t bits = random_bits(seed_, 0, static_cast<std::uint32_t>(Draw::change), change_number);
    change(pick_below(static_cast<std::uint32_t>(bits), scene_.objects.count),
           static_cast<float>(to_unit_interval(bits)));
  }
  for (std::uint32_t querier = 0; querier < querier_velocities_.size() && scene_.querier_speed > 0; ++querier) {
    wander(querier, Draw::querier_heading, scene_.querier_speed, queries_[querier].low, querier_velocities_[querier]);
    queries_[querier].high = queries_[querier].low;
  }
}

}  // namespace lodbench::interest
