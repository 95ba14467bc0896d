#include "scenarios/market/meter.hpp"

#include <utility>

namespace lodbench::market {
namespace {

using lod::Float2;

constexpr float full_size_within_m = 4;
/// Bodies overlap once they are a fifth closer than touching.
constexpr float overlap_m = 1.6F * body_radius_m;
/// A change of velocity between two frames, in m/s, that counts as one whole jerk. A stop from a walk is a fifth of it.
constexpr float whole_jerk = 10;
constexpr float unnoticed_jerk = 0.3F;
/// Someone is aimless who, in this time, walks at least so far and gets less than such a share of it from the start.
constexpr double stretch_s = 3;
constexpr float least_walk_m = 1.5F;
constexpr float least_progress = 0.8F;
constexpr double person_remembered_s = 10;
constexpr double parked_remembered_s = 120;
/// In the total, a sudden event counts as much as a lasting fault does in this time.
constexpr double event_s = 1;

}  // namespace

double Meter::Tally::faults(double frames, double step_s) const {
  const double lasting = missing + overlaps + jerks + aimless + stiffness;
  return lasting / frames + event_s * (pops + changes) / (frames * step_s);
}

bool Meter::overlaps(const People& people, std::uint32_t entity) const {
  const Float2 position = people.positions()[entity].xy();
  bool found = scene_.grounds->is_blocked(position, 0) && scene_.grounds->stalls().obstacle_at(position);
  people.grid().each_object_under(position, overlap_m, [&](std::uint32_t other) {
    const Float2 offset = people.positions()[other].xy() - position;
    found = found || (dot(offset, offset) < overlap_m * overlap_m && other != entity &&
                      people.levels(other).existence == Existence::person);
  });
  return found;
}

void Meter::watch_walk(Memory& memory, Float2 position, Tally& tally) const {
  const Float2 step = position - memory.position;
  const float jerk = length(step - memory.step) / static_cast<float>(scene_.timeline.step_s);
  if (memory.frames_watched >= 2 && jerk > unnoticed_jerk)
    tally.jerks += memory.size * std::min(jerk / whole_jerk, 1.0F);
  memory.step = step;
  memory.walked_m += length(step);
  if (memory.frames_watched % (1 + static_cast<std::uint32_t>(stretch_s / scene_.timeline.step_s)) == 0) {
    memory.is_aimless =
        memory.walked_m > least_walk_m && length(position - memory.start) < least_progress * memory.walked_m;
    memory.start = position;
    memory.walked_m = 0;
  }
  if (memory.is_aimless) tally.aimless += memory.size;
}

void Meter::see(const People& people, std::uint32_t entity, float size, Tally& tally) {
  const bool exists = people.levels(entity).exists();
  const std::uint32_t incarnation = exists ? people.incarnation(entity) : 0;
  const Float2 position = people.positions()[entity].xy();
  Memory& memory = memories_[entity];
  const bool was_in_view = memory.frame + 1 == frame_ && memory.frame != 0;
  if (incarnation != memory.incarnation) {
    const double remembered_s = people.is_person(entity) ? person_remembered_s : parked_remembered_s;
    if (was_in_view) {
      tally.pops += size;
    } else if (memory.incarnation != 0 && (frame_ - memory.frame) * scene_.timeline.step_s < remembered_s) {
      tally.changes += memory.size;
    }
  }
  // A parked thing is remembered by the best look that the viewers had at it.
  if (!people.is_person(entity) && incarnation == memory.incarnation) {
    memory.size = std::max(memory.size, size);
  } else {
    memory.size = size;
  }
  if (!was_in_view || incarnation != memory.incarnation) memory = {.size = memory.size, .start = position};
  if (!exists) tally.missing += size;
  if (exists && people.is_person(entity)) {
    tally.people += size;
    if (overlaps(people, entity)) tally.overlaps += size;
    if (const Bones bones = people.levels(entity).bones; bones != Bones::unused)
      tally.stiffness += size * scene_.skeleton->stiffness(bones);
    if (memory.frames_watched > 0) watch_walk(memory, position, tally);
  }
  memory.frame = frame_;
  memory.incarnation = incarnation;
  memory.position = position;
  ++memory.frames_watched;
}

void Meter::watch(const People& people, std::span<const lod::Viewer> viewers, bool is_measured, bool is_following) {
  in_view_.clear();
  for (const lod::Viewer& viewer : viewers) {
    lines_.stand_at(scene_.grounds->stalls(), viewer.position.xy(), viewer.range());
    people.grid().each_object_under(viewer.position.xy(), viewer.range(), [&](std::uint32_t entity) {
      const lod::Float3 position = people.positions()[entity];
      const float distance_m = length(position - viewer.position);
      // A little is taken off the range and nothing added to the body, so that only what is plainly in view counts.
      if (distance_m < 0.99F * viewer.range() &&
          dot(position - viewer.position, viewer.facing) >= distance_m * viewer.half_angle_cosine &&
          !lines_.is_hidden(position.xy()))
        in_view_.emplace_back(entity, full_size_within_m / std::max(distance_m, full_size_within_m));
    });
  }
  std::ranges::sort(in_view_, std::greater());
  Tally tally = total_;
  for (std::size_t i = 0; i < in_view_.size(); ++i) {
    if (i == 0 || in_view_[i].first != in_view_[i - 1].first) see(people, in_view_[i].first, in_view_[i].second, tally);
  }
  if (is_measured) {
    total_before_ = std::exchange(total_, tally);
    ++frames_;
  }
  for (std::uint32_t leader = 0; is_measured && is_following && leader < viewers.size(); ++leader) {
    const Memory& memory = memories_[leader];
    ++frames_following_;
    frames_lost_ += memory.frame != frame_ || memory.incarnation != 1 || memory.is_aimless ? 1 : 0;
  }
  ++frame_;
}

Meter::Tally Meter::last_frame() const {
  return {.people = total_.people - total_before_.people,
          .missing = total_.missing - total_before_.missing,
          .overlaps = total_.overlaps - total_before_.overlaps,
          .jerks = total_.jerks - total_before_.jerks,
          .aimless = total_.aimless - total_before_.aimless,
          .stiffness = total_.stiffness - total_before_.stiffness,
          .pops = total_.pops - total_before_.pops,
          .changes = total_.changes - total_before_.changes};
}

Record Meter::metrics() const {
  const double frames = std::max(frames_, 1.0);
  const double seconds = frames * scene_.timeline.step_s;
  return {{"faults", total_.faults(frames, scene_.timeline.step_s)},
          {"people_in_view", total_.people / frames},
          {"missing_in_view", total_.missing / frames},
          {"overlaps_in_view", total_.overlaps / frames},
          {"jerks_in_view", total_.jerks / frames},
          {"aimless_in_view", total_.aimless / frames},
          {"stiffness_in_view", total_.stiffness / frames},
          {"pops_per_s", total_.pops / seconds},
          {"changes_per_s", total_.changes / seconds},
          {"leader_lost_share", frames_lost_ / std::max(frames_following_, 1.0)}};
}

}  // namespace lodbench::market
