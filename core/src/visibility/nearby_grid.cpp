// The clock of the events is an odometer: the most by which any object's distance from the viewers' range can have
// shrunk. An object that is 100 m out of range is due when the odometer has gone 100 m on.
#include "lodbench/nearby_grid.hpp"

#include <cassert>
#include <limits>

#include "core/support/event_queue.hpp"

namespace lodbench::lod {
namespace {

/// No wait is longer than a lap of the queue's calendar, in which it would be looked at anyway.
constexpr Tick longest_wait = 4095;
/// Longer ticks wake more objects at once, and shorter ones wake the far objects more often.
constexpr float ticks_across = 16384;
constexpr float shortest_tick_m = 1.0F / 16;

struct Disc {
  Float2 center;
  float radius;
};

/// Below 0 within a disc, and infinite if there are none.
float distance_outside(std::span<const Disc> discs, Float2 point) {
  float least_m = std::numeric_limits<float>::infinity();
  for (const Disc& disc : discs) least_m = std::min(least_m, length(point - disc.center) - disc.radius);
  return least_m;
}

}  // namespace

struct NearbyGrid::State {
  struct Filing {
    /// Its cell, or -1. This repeats the grid, whose record of a far object would be one more miss in the cache.
    std::int16_t column = -1;
    std::int16_t row = -1;
    /// It is to be updated in the next frame.
    bool is_due = false;
    /// It is in `due` or in `joining`.
    bool is_listed = false;
  };

  /// `cells` is one cell, or none.
  void file(std::uint32_t object, CellRange cells) {
    assert(cells.first_column >= cells.last_column && cells.first_row >= cells.last_row);
    Filing& filing = filings[object];
    if (filing.column == cells.last_column && filing.row == cells.last_row) return;
    filing.column = cells.last_column;
    filing.row = cells.last_row;
    grid.assign(object, cells);
  }

  void make_due(std::uint32_t object) {
    filings[object].is_due = true;
    if (!filings[object].is_listed) joining.push_back(object);
    filings[object].is_listed = true;
  }

  CellGrid grid;
  EventQueue events;
  std::vector<Filing> filings;
  float max_speed;
  float ticks_per_m;
  /// How far the odometer is past the queue's last tick, as a share of one.
  double part_of_tick = 0;
  std::vector<Disc> ranges;
  std::vector<Disc> earlier_ranges;
  std::vector<std::uint32_t> due;
  /// They are kept apart until the next frame, as the caller may be walking through `due`.
  std::vector<std::uint32_t> joining;
};

NearbyGrid::NearbyGrid(const CellLayout& layout, std::uint32_t objects, float max_speed) {
  assert(max_speed >= 0);
  const float across_m =
      layout.cell_size * length(Float2{static_cast<float>(layout.columns), static_cast<float>(layout.rows)});
  state_ = std::make_unique<State>(State{{layout, objects},
                                         EventQueue(objects),
                                         std::vector<State::Filing>(objects),
                                         max_speed,
                                         1 / std::max(across_m / ticks_across, shortest_tick_m)});
}

NearbyGrid::NearbyGrid(NearbyGrid&& other) noexcept = default;
NearbyGrid& NearbyGrid::operator=(NearbyGrid&& other) noexcept = default;
NearbyGrid::~NearbyGrid() = default;

std::span<const std::uint32_t> NearbyGrid::begin_frame(std::span<const Viewer> viewers, float elapsed_s) {
  assert(elapsed_s >= 0);
  State& own = *state_;
  std::swap(own.ranges, own.earlier_ranges);
  own.ranges.clear();
  float gained_m = 0;
  for (const Viewer& viewer : viewers) {
    const Disc& range = own.ranges.emplace_back(Disc{viewer.position.xy(), std::min(viewer.range(), 1e9F)});
    // The range lies within an earlier one that is widened by this much.
    gained_m = std::max(gained_m, distance_outside(own.earlier_ranges, range.center) + range.radius);
  }
  const double ticks = std::min<double>(
      own.part_of_tick + (double{gained_m} + double{own.max_speed} * elapsed_s) * own.ticks_per_m, longest_wait);
  own.part_of_tick = ticks - std::floor(ticks);
  own.events.run_until(
      own.events.now() + static_cast<Tick>(ticks), [&own](std::uint32_t object) { own.make_due(object); },
      [&own](std::span<const std::uint32_t> objects) {
        for (const std::uint32_t object : objects) prefetch(own.filings[object]);
      });

  own.due.insert(own.due.end(), own.joining.begin(), own.joining.end());
  own.joining.clear();
  std::erase_if(own.due, [&own](std::uint32_t object) {
    own.filings[object].is_listed = own.filings[object].is_due;
    return !own.filings[object].is_due;
  });
  return own.due;
}

void NearbyGrid::update(std::uint32_t object, Float2 position) {
  assert(object < state_->filings.size());
  assert(is_finite(position));
  State& own = *state_;
  // A tick is spared for rounding. Before there is a viewer, the first one will make everything due.
  const float ticks = distance_outside(own.ranges, position) * own.ticks_per_m - 1;
  if (ticks < 1) {
    if (!own.filings[object].is_due) {
      own.events.schedule(object, never);
      own.make_due(object);
    }
    own.file(object, own.grid.layout().under(position, 0));
    return;
  }
  // Those beyond the longest wait are spread over its second half, so that they do not all come due together.
  const Tick wait = ticks < longest_wait ? static_cast<Tick>(ticks) : longest_wait - (object * 2654435761U >> 21U);
  assert(wait >= 1 && wait <= longest_wait);
  own.events.schedule(object, own.events.now() + wait);
  own.filings[object].is_due = false;
  own.file(object, {});
}

void NearbyGrid::remove(std::uint32_t object) {
  assert(object < state_->filings.size());
  state_->events.schedule(object, never);
  state_->filings[object].is_due = false;
  state_->file(object, {});
}

const CellGrid& NearbyGrid::grid() const {
  return state_->grid;
}

bool NearbyGrid::validate() const {
  const State& own = *state_;
  std::vector<std::uint32_t> listings(own.filings.size());
  for (const std::vector<std::uint32_t>* list : {&own.due, &own.joining}) {
    for (const std::uint32_t object : *list) ++listings[object];
  }
  for (std::uint32_t object = 0; object < own.filings.size(); ++object) {
    const State::Filing& filing = own.filings[object];
    if (listings[object] != (filing.is_listed ? 1 : 0)) return false;
    if (filing.is_due && (!filing.is_listed || own.events.due(object) != never)) return false;
    // What is in the grid is asked for its position in every frame.
    if (filing.column >= 0 &&
        (!filing.is_due || std::ranges::count(own.grid.objects_in(filing.column, filing.row), object) != 1))
      return false;
  }
  return own.grid.validate() && own.events.validate();
}

}  // namespace lodbench::lod
