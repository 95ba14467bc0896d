// Among polygons, agents follow waypoints round the corners. In a corridor, they also pass from one end to the other.
#include <algorithm>
#include <utility>

#include "core/support/random.hpp"
#include "lodbench/waypoints.hpp"
#include "scenarios/crowd/ground/walkers.hpp"
#include "scenarios/crowd/ground/wide_turn.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float3;

constexpr double look_every_s = 1;
/// An alert agent sees at once that it has rounded a corner, and does not slow down for it. People always are alert,
/// and other agents once they have been held up by a narrow gap for this long, until they are clear of it.
constexpr double alert_after_s = 3;
constexpr double alert_look_every_s = 0.3;
constexpr float alert_aim_ahead_s = 1.5F;
/// A person takes a corner wide after so many looks in a row at below this share of its kind's preferred speed.
constexpr std::uint32_t slow_looks_to_turn_wide = 3;
constexpr float slow_share = 0.5F;
constexpr std::uint32_t wide_turn_purpose = 0x7475726e;

class PolygonWalkers : public Walkers {
 public:
  PolygonWalkers(const Scene& scene, bool uses_simd)
      : Walkers(scene), crowd_({scene.avoidance, &scene.layout.obstacles, uses_simd}) {
    if (scene.uses_waypoints && !scene.layout.obstacles.empty()) {
      graph_.emplace(scene.layout.obstacles);
      navigators_.resize(ids_.size());
    }
  }

  void add(std::uint32_t member, const lod::AgentState& state, const lod::AgentSettings& settings) override {
    ids_[member] = crowd_.add(state, settings).value();
    set_member_of(ids_[member], member);
  }
  void remove(std::uint32_t member) override { crowd_.remove(std::exchange(ids_[member], {})); }

  void set_goal(std::uint32_t member, Float3 goal) override {
    const Kind& kind = scene_.layout.kind_of(member);
    crowd_.set_goal(ids_[member], goal, kind.arrival_distance);
    if (graph_ && !kind.settings.is_scripted)
      navigators_[member] = {.route = {.goal = goal.xy()}, .next_look_frame = 0};
  }

  void steer(std::uint32_t member, std::uint64_t frames_done) override {
    if (!graph_ || navigators_[member].next_look_frame > frames_done) return;
    Navigator& navigator = navigators_[member];
    const Kind& kind = scene_.layout.kind_of(member);
    const lod::Float2 position = crowd_.state(ids_[member]).position.xy();
    const float radius = kind.settings.radius;
    navigator.is_alert =
        kind.settings.headway_s > 0 || is_stuck_by_gap(navigator, position, kind.settings, frames_done);
    const bool has_way = navigator.is_alert ? graph_->follow_jostled(position, radius, navigator.route)
                                            : graph_->follow(position, radius, navigator.route);
    if (kind.settings.headway_s > 0) consider_wide_turn(member, position, kind.settings);
    aim(ids_[member], position, navigator, kind);
    // A search that fails visits the whole graph, so it is repeated less and less often.
    navigator.failures = has_way ? 0 : std::min(navigator.failures + 1, 10U);
    const double period_s = navigator.is_alert ? alert_look_every_s : look_every_s;
    const std::uint64_t period = std::max<std::uint64_t>(scene_.frames_in(period_s), 1) << (2 * navigator.failures);
    navigator.next_look_frame = frames_done + period - (frames_done + member) % period;
    const std::optional<lod::Float2> waypoint = navigator.waypoint();
    if (!navigator.is_alert || !waypoint) return;
    // It does not slow down for its waypoint, so it must look again before it has overshot that.
    const double frames_to_go = length(*waypoint - position) / (kind.settings.max_speed * scene_.step_s);
    if (frames_to_go < static_cast<double>(period))
      navigator.next_look_frame =
          std::min(navigator.next_look_frame, frames_done + static_cast<std::uint64_t>(frames_to_go));
  }
  [[nodiscard]] bool needs_steering() const override { return graph_.has_value(); }

  lod::StepWork step(float step_s, bool all_decide, const ParallelFor& parallel_for) override {
    const lod::StepWork work = all_decide ? crowd_.step(step_s, parallel_for) : crowd_.step_woken(step_s, parallel_for);
    if (graph_) {
      for (const lod::AgentId agent : crowd_.arrivals()) navigators_[member_of(agent)].has_arrived = true;
    }
    return work;
  }
  [[nodiscard]] std::span<const lod::AgentId> arrivals() const override { return crowd_.arrivals(); }
  [[nodiscard]] std::uint64_t search_work() const override { return graph_ ? graph_->sight_tests() : 0; }
  [[nodiscard]] lod::Crowd& crowd() override { return crowd_; }

 protected:
  lod::Crowd crowd_;

 private:
  struct Navigator {
    lod::Route route;
    std::uint64_t next_look_frame = ~std::uint64_t{0};
    std::uint32_t failures = 0;
    bool has_arrived = false;
    bool is_alert = false;
    /// It has been within its own width of this place since that frame.
    lod::Float2 checkpoint{HUGE_VALF, 0};
    std::uint64_t checkpoint_frame = 0;
    std::uint32_t slow_looks = 0;
    std::optional<WideTurn> wide_turn;

    /// The point to pass next, unless that is the goal.
    [[nodiscard]] std::optional<lod::Float2> waypoint() const {
      if (wide_turn) return wide_turn->point;
      return route.waypoints.empty() ? std::nullopt : std::optional(route.waypoints.back());
    }
  };

  void consider_wide_turn(std::uint32_t member, lod::Float2 position, const lod::AgentSettings& settings) {
    Navigator& navigator = navigators_[member];
    const lod::ObstacleMap& obstacles = scene_.layout.obstacles;
    if (navigator.wide_turn && navigator.wide_turn->is_over(obstacles, position, settings.radius))
      navigator.wide_turn.reset();
    const bool is_slow = length(crowd_.state(ids_[member]).velocity) < slow_share * settings.preferred_speed;
    navigator.slow_looks = is_slow && !navigator.wide_turn ? navigator.slow_looks + 1 : 0;
    if (navigator.slow_looks < slow_looks_to_turn_wide || navigator.route.waypoints.empty()) return;
    navigator.slow_looks = 0;
    const auto share = static_cast<float>(to_unit_interval(random_bits(0, member, wide_turn_purpose, 0)));
    navigator.wide_turn = plan_wide_turn(obstacles, position, settings.radius, navigator.route, share);
  }

  bool is_stuck_by_gap(Navigator& navigator, lod::Float2 position, const lod::AgentSettings& settings,
                       std::uint64_t frames_done) {
    const float radius = settings.radius;
    const float speed = std::max(std::min(settings.preferred_speed, settings.max_speed), 1e-3F);
    if (length(position - navigator.checkpoint) > 2 * radius) {
      navigator.checkpoint = position;
      navigator.checkpoint_frame = frames_done;
    }
    const bool is_held_up =
        frames_done > navigator.checkpoint_frame + scene_.frames_in(alert_after_s + 2 * radius / speed);
    return (navigator.is_alert || is_held_up) && !navigator.has_arrived && graph_->is_by_narrow_gap(position, radius);
  }

  void aim(lod::AgentId agent, lod::Float2 position, const Navigator& navigator, const Kind& kind) {
    const lod::Route& route = navigator.route;
    const std::optional<lod::Float2> waypoint = navigator.waypoint();
    if (!waypoint && !navigator.has_arrived) {
      crowd_.set_goal(agent, lod::on_ground(route.goal), kind.arrival_distance);
      return;
    }
    lod::Float2 point = waypoint.value_or(route.goal);
    const float distance = length(point - position);
    const float ahead = alert_aim_ahead_s * kind.settings.preferred_speed;
    const float most_stretch = std::max(goal_approach_s / static_cast<float>(scene_.step_s), 1.0F);
    if (navigator.is_alert && waypoint && distance > 0 && distance < ahead)
      point = position + std::min(ahead / distance, most_stretch) * (point - position);
    crowd_.head_for(agent, lod::on_ground(point));
  }

  std::optional<lod::WaypointGraph> graph_;
  std::vector<Navigator> navigators_;
};

/// An agent near one end of the corridor has an image beyond the other, which those over there avoid in its place.
class LoopWalkers final : public PolygonWalkers {
 public:
  LoopWalkers(const Scene& scene, bool uses_simd) : PolygonWalkers(scene, uses_simd), images_(ids_.size()) {}

  lod::StepWork step(float step_s, bool all_decide, const ParallelFor& parallel_for) override {
    std::uint64_t images = 0;
    for (std::uint32_t member = 0; member < ids_.size(); ++member) images += place_image(member) ? 1U : 0U;
    lod::StepWork work = PolygonWalkers::step(step_s, all_decide, parallel_for);
    if (all_decide) work.decisions -= images;
    for (const lod::AgentId agent : ids_) {
      if (!crowd_.contains(agent)) continue;
      const auto [position, velocity] = crowd_.state(agent);
      const Float3 wrapped = scene_.layout.wrapped(position);
      if (wrapped != position) crowd_.set_state(agent, {wrapped, velocity});
    }
    return work;
  }

 private:
  /// Returns whether the member has one.
  bool place_image(std::uint32_t member) {
    const float loop_m = scene_.layout.loop_m;
    lod::AgentSettings settings = scene_.layout.kind_of(member).settings;
    lod::AgentId& image = images_[member];
    if (!contains(member)) return false;
    lod::AgentState state = crowd_.state(ids_[member]);
    if (std::min(state.position.x, loop_m - state.position.x) >= settings.neighbor_distance) {
      crowd_.remove(std::exchange(image, {}));
      return false;
    }
    state.position.x += 2 * state.position.x < loop_m ? loop_m : -loop_m;
    if (crowd_.set_state(image, state)) return true;
    settings.max_neighbors = 0;
    image = crowd_.add(state, settings).value();
    set_member_of(image, member);
    crowd_.set_preferred_velocity(image, scene_.layout.members[member].target);
    return true;
  }

  std::vector<lod::AgentId> images_;
};

}  // namespace

std::unique_ptr<Walkers> polygon_walkers(const Scene& scene, bool uses_simd) {
  if (scene.layout.loop_m > 0) return std::make_unique<LoopWalkers>(scene, uses_simd);
  return std::make_unique<PolygonWalkers>(scene, uses_simd);
}

}  // namespace lodbench::crowd
