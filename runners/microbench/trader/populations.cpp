// Times all that an engine does to choose levels, at two populations in which everybody walks: the upkeep of the grid,
// the sightings, the criticality and the allocation.
#include <fmt/format.h>

#include "lodbench/nearby_grid.hpp"
#include "runners/microbench/trader/parts.hpp"
#include "scenarios/market/people.hpp"
#include "scenarios/market/tour.hpp"

namespace lodbench::market {
namespace {

/// All are filed at once at the start, so the far ones would not come due in a short run. After this they do so evenly.
constexpr std::uint32_t settling_frames = 54'000;
constexpr std::uint32_t tour_frames = 2700;
/// With this, both towns are made of whole tiles, and are equally crowded round the viewer.
constexpr double each_m2 = 16;
constexpr float beat_m = 20;

/// Each person walks up and down a beat, so a position can be worked out whenever it is asked for.
class Town {
 public:
  explicit Town(std::uint32_t people)
      : scene_(scene_with({{"entities", people}, {"area_m2", each_m2 * people}, {"parked", 0}})),
        tour_(scene_, 1),
        trader_(scene_.menu, scene_.trader),
        lookout_(scene_.look),
        positions_(people) {
    const People placed(scene_, 1);
    nearby_.emplace(placed.grid().layout(), people, walking_speed);
    trader_.reserve(people);
    for (std::uint32_t person = 0; person < people; ++person) {
      std::uint32_t counter = 0;
      Draws draws{2, person, counter};
      const lod::Float2 way = draws.offset(1) + lod::Float2{1e-4F, 0};
      beats_.push_back({placed.positions()[person].xy(), (1 / length(way)) * way, 2 * beat_m * draws.next()});
      const std::array levels = absent(true).indices();
      trader_.set(person, std::span(levels).first(scene_.terms.features()));
      nearby_->update(person, position_of(person));
    }
    while (frame_ < settling_frames) keep_grid_up();
  }

  void play(std::uint32_t frames) {
    for (std::uint32_t played = 0; played < frames; ++played) {
      whole.time([this] {
        upkeep.time([this] { asked += keep_grid_up(); });
        trader_.trade(lookout_.look(tour_.viewers(), nearby_->grid(), positions_), frame_s(),
                      std::array{static_cast<std::int64_t>(scene_.budgets[0])}, *allocator_);
      });
      active += trader_.perception().active().size();
    }
  }

  /// What a plain grid takes, in which everybody is filed in every frame.
  double polling_microseconds() {
    lod::CellGrid grid(nearby_->grid().layout(), scene_.people);
    const auto poll = [&] {
      ++frame_;
      for (std::uint32_t person = 0; person < scene_.people; ++person)
        grid.assign(person, grid.layout().under(position_of(person), 0));
    };
    poll();
    Timings timings;
    for (int frame = 0; frame < 20; ++frame) timings.time(poll);
    return timings.mean();
  }

  Timings whole;
  Timings upkeep;
  /// Summed over the frames: positions asked for, and active entities.
  std::size_t asked = 0;
  std::size_t active = 0;

 private:
  struct Beat {
    lod::Float2 start;
    lod::Float2 direction;
    float head_start_m;
  };

  [[nodiscard]] float frame_s() const { return static_cast<float>(scene_.timeline.step_s); }

  [[nodiscard]] lod::Float2 position_of(std::uint32_t person) const {
    const Beat& beat = beats_[person];
    const double laps = (beat.head_start_m + walking_speed * scene_.timeline.step_s * frame_) / (2 * beat_m);
    const auto of_lap = static_cast<float>(laps - static_cast<std::uint32_t>(laps));
    return beat.start + (beat_m * std::abs(2 * of_lap - 1)) * beat.direction;
  }

  /// Returns how many positions it asked for.
  std::size_t keep_grid_up() {
    tour_.move(0, ++frame_ * scene_.timeline.step_s, std::nullopt);
    const std::span<const std::uint32_t> due = nearby_->begin_frame(tour_.viewers(), frame_s());
    // In a loop of their own, the misses in the cache overlap.
    for (const std::uint32_t person : due) positions_[person] = lod::on_ground(position_of(person));
    for (const std::uint32_t person : due) nearby_->update(person, positions_[person].xy());
    return due.size();
  }

  Scene scene_;
  Tour tour_;
  lod::Trader trader_;
  std::unique_ptr<lod::Allocator> allocator_ = lod::make_price_allocator(scene_.menu, scene_.prices);
  lod::Lookout lookout_;
  std::optional<lod::NearbyGrid> nearby_;
  std::vector<Beat> beats_;
  std::vector<lod::Float3> positions_;
  std::uint32_t frame_ = 0;
};

}  // namespace

void compare_populations() {
  Town small(10'000);
  Town large(1'000'000);
  // They take turns, so that both meet the same machine.
  for (std::uint32_t frame = 0; frame < tour_frames; frame += 30) {
    for (Town* town : {&small, &large}) town->play(30);
  }
  fmt::print("prices, with everybody walking\n{:10} {:>10} {:>10} {:>10} {:>10} {:>10} {:>22}\n", "people", "frame, us",
             "its 99th", "upkeep, us", "positions", "active", "a CellGrid's upkeep, us");
  for (const auto& [name, town] : {std::pair("10,000", &small), {"1,000,000", &large}}) {
    fmt::print("{:10} {:10.1f} {:10.1f} {:10.1f} {:10} {:10} {:22.1f}\n", name, town->whole.mean(),
               town->whole.percentile_99(), town->upkeep.mean(), town->asked / tour_frames, town->active / tour_frames,
               town->polling_microseconds());
  }
  fmt::print("ratio {:.2f}\n", large.whole.mean() / small.whole.mean());
}

}  // namespace lodbench::market
