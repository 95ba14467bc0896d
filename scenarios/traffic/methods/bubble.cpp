// A control, after the racing game that the paper cites: cars are driven only near a viewer, and turn back at the edge.
// The rest of the city is frozen. It looks right, and gets every long trip wrong.
#include "scenarios/traffic/dispatch/event_dispatcher.hpp"
#include "scenarios/traffic/methods/staged_simulation.hpp"

namespace lodbench::traffic {
namespace {

class Bubble final : public StagedSimulation<EventDispatcher> {
 public:
  Bubble(const Setup& setup, std::span<const Start> starts, Seed seed)
      : StagedSimulation(setup, starts, seed), radius_m_(setup.viewing->bubble_radius_m), frozen_(starts.size()) {
    for (const Start& start : starts) frozen_[start.car] = {start.remaining_m};
  }

 private:
  /// The bubble is moved in steps of this length.
  static constexpr double slack_m = 10;

  Work run_until(Tick last, const ParallelFor& /*parallel_for*/) override {
    return run_staged(last, [this](const Move& move) {
      Forecast forecast = forecaster_.forecast(move);
      // A one-way road has no way back, so its cars drive out and freeze.
      frozen_[move.passage.car] = {city().details[move.onto.lane].length_m};
      forecast.car_arrives = never;
      return forecast;
    });
  }

  [[nodiscard]] bool is_inside(std::uint32_t junction) const {
    return std::ranges::any_of(centers_, [&](Vec2 center) {
      const Vec2 offset = streets_.junction_centers[junction] - center;
      return dot(offset, offset) <= radius_m_ * radius_m_;
    });
  }

  void want_street(const Street& street) {
    for (const std::uint32_t road : street.roads) {
      if (road != none) want(road, now());
    }
    near_.push_back(&street);
  }

  Work on_view(const Audience& audience, const ParallelFor& /*parallel_for*/) override {
    const std::span<const Eye> eyes = audience.eyes();
    const auto is_close = [](const Eye& eye, Vec2 center) { return length(eye.position - center) < slack_m; };
    if (std::ranges::equal(eyes, centers_, is_close)) return {};
    centers_.clear();
    for (const Eye& eye : eyes) centers_.push_back(eye.position);

    near_.clear();
    for (const Eye& eye : eyes) want_street(streets_.streets[eye.street]);
    for (std::uint32_t junction = 0; junction < city().junctions(); ++junction) {
      if (!is_inside(junction)) continue;
      for (const Mouth& mouth : streets_.mouths_of(junction)) want_street(streets_.streets[mouth.street]);
    }
    change_stage([this](std::uint32_t lane) { freeze(lane); }, [this](std::uint32_t lane) { thaw(lane); });
    for (const Street* street : near_) {
      reflect_if_at_edge(street->roads[0], street->roads[1]);
      reflect_if_at_edge(street->roads[1], street->roads[0]);
    }
    return {};
  }

  void reflect_if_at_edge(std::uint32_t road, std::uint32_t way_back) {
    if (road == none || way_back == none) return;
    streets_.each_lane(road, [&](std::uint32_t lane) {
      const Lane& usual = city().lanes[lane];
      const bool is_at_edge = !is_inside(usual.to_junction);
      lanes().redirect(lane, is_at_edge ? streets_.roads[way_back].a_turn_onto : usual.first_turn,
                       is_at_edge ? 1 : usual.turn_count);
      dispatcher_.reconsider(usual.to_junction);
    });
  }

  void freeze(std::uint32_t lane) {
    for (std::uint32_t car = lanes().head(lane); car != none; car = journeys()[car].follower)
      frozen_[car] = stage_.fleet().motion(car);
    stage_.release(lane, now());
    dispatcher_.withdraw(lane);
  }

  void thaw(std::uint32_t lane) {
    motions_.clear();
    for (std::uint32_t car = lanes().head(lane); car != none; car = journeys()[car].follower)
      motions_.push_back(frozen_[car]);
    stage_.take(lane, motions_, now());
  }

  [[nodiscard]] bool freezes_cars() const override { return true; }
  [[nodiscard]] Motion guess_motion(std::uint32_t car, Whereabouts /*place*/) const override {
    return {frozen_[car].remaining_m};
  }

  double radius_m_;
  std::vector<Vec2> centers_;
  std::vector<const Street*> near_;
  /// By car.
  std::vector<Motion> frozen_;
};

}  // namespace

std::unique_ptr<Simulation> start_bubble(const Setup& setup, Seed seed) {
  return std::make_unique<Bubble>(setup, scatter_cars(*setup.city, setup.cars, seed), seed);
}

}  // namespace lodbench::traffic
