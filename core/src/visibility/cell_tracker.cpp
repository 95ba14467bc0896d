// The paper has an entry event, and an exit event for each cell. Only the earliest matters, so here each object has
// one.
#include "core/support/event_queue.hpp"
#include "lodbench/cells.hpp"

namespace lodbench::lod {
namespace {

constexpr float for_ever_s = 1e30F;
constexpr float most_frames = 0x1p30F;

/// The least time in which the object could gain `distance` in a direction in which it has `speed`.
float soonest_s(float distance, float speed, float acceleration) {
  assert(acceleration >= 0);
  if (speed <= 0 && acceleration == 0) return for_ever_s;
  if (distance <= 0) return 0;
  const float final_speed = std::sqrt(speed * speed + 2 * acceleration * distance);
  // Two forms of one root, each of which is exact where the other cancels.
  return speed > 0 ? 2 * distance / (speed + final_speed) : (final_speed - speed) / acceleration;
}

struct Axis {
  /// From the origin.
  float center;
  float speed;
  int first;
  int last;
  int count;
};

/// Entries are never late. Exits are at the present speed, so they may be either.
float next_event_s(const Axis& axis, const MovingSquare& square, float cell_size, float rounding) {
  const float low = axis.center - square.half_extent - static_cast<float>(axis.first) * cell_size;
  const float high = static_cast<float>(axis.last + 1) * cell_size - (axis.center + square.half_extent);
  float time_s = for_ever_s;
  if (axis.first > 0) time_s = soonest_s(low - rounding, -axis.speed, square.max_acceleration);
  if (axis.last + 1 < axis.count)
    time_s = std::min(time_s, soonest_s(high - rounding, axis.speed, square.max_acceleration));
  if (axis.first == axis.last || axis.speed == 0) return time_s;
  return std::min(time_s, (cell_size - (axis.speed > 0 ? low : high)) / std::abs(axis.speed));
}

}  // namespace

struct CellTracker::State {
  CellGrid grid;
  EventQueue events;
  float frames_per_s;
  std::vector<std::uint32_t> due;
};

CellTracker::CellTracker(const CellLayout& layout, std::uint32_t objects, float frame_s)
    : state_(new State{{layout, objects}, EventQueue(objects), 1 / frame_s, {}}) {
  assert(frame_s > 0);
}

CellTracker::CellTracker(CellTracker&& other) noexcept = default;
CellTracker& CellTracker::operator=(CellTracker&& other) noexcept = default;
CellTracker::~CellTracker() = default;

std::span<const std::uint32_t> CellTracker::begin_frame() {
  State& own = *state_;
  // Those that were not updated have no event.
  std::erase_if(own.due, [&own](std::uint32_t object) { return own.events.due(object) != never; });
  own.events.run_until(own.events.now() + 1, [&own](std::uint32_t object) { own.due.push_back(object); });
  return own.due;
}

bool CellTracker::update(std::uint32_t object, const MovingSquare& now) {
  assert(is_finite(now.center) && is_finite(now.velocity));
  assert(now.half_extent >= 0 && now.max_acceleration >= 0);
  const CellLayout& layout = state_->grid.layout();
  const CellRange cells = layout.under(now.center, now.half_extent);
  const Float2 center = now.center - layout.origin;
  const float rounding = 1e-6F * (std::abs(now.center.x) + std::abs(now.center.y) + std::abs(center.x) +
                                  std::abs(center.y) + layout.cell_size);
  const float time_s =
      std::min(next_event_s({center.x, now.velocity.x, cells.first_column, cells.last_column, layout.columns}, now,
                            layout.cell_size, rounding),
               next_event_s({center.y, now.velocity.y, cells.first_row, cells.last_row, layout.rows}, now,
                            layout.cell_size, rounding));
  // The first frame at or after that time.
  const float frames = std::clamp(0.9999F * time_s * state_->frames_per_s, 0.0F, most_frames);
  state_->events.schedule(object, state_->events.now() + 1 + static_cast<Tick>(frames));
  return state_->grid.assign(object, cells);
}

void CellTracker::remove(std::uint32_t object) {
  // Unlike no event, one after the last frame does not count as overdue.
  state_->events.schedule(object, never - 1);
  state_->grid.assign(object, {});
}

const CellGrid& CellTracker::grid() const {
  return state_->grid;
}

bool CellTracker::validate() const {
  const State& own = *state_;
  std::vector<std::uint32_t> due = own.due;
  std::ranges::sort(due);
  bool is_any_lost = false;
  for (int row = 0; row < own.grid.layout().rows; ++row) {
    for (int column = 0; column < own.grid.layout().columns; ++column) {
      for (const std::uint32_t object : own.grid.objects_in(column, row))
        is_any_lost = is_any_lost || (own.events.due(object) == never && !std::ranges::binary_search(due, object));
    }
  }
  return !is_any_lost && std::ranges::adjacent_find(due) == due.end() && own.grid.validate() && own.events.validate();
}

}  // namespace lodbench::lod
