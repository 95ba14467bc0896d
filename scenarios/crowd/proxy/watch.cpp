#include "scenarios/crowd/proxy/watch.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float3;

/// A hidden place is looked at this often, each time at another of its lookouts.
constexpr double glance_every_s = 0.3;
/// A place stays watched for this long after its last look, so that a glance to and fro does not hand agents over
/// twice.
constexpr double linger_s = 1;
/// Every other look is from where the viewer will be after this long, if it walks on.
constexpr float foresight_s = 1;

/// How far the viewer's cone reaches in a direction whose angle with its axis has this cosine.
float cone_reach_m(const lod::Viewer& viewer, float cosine) {
  if (cosine >= viewer.half_angle_cosine) return viewer.range();
  const float sine = std::sqrt(std::max(1 - cosine * cosine, 0.0F));
  return viewer.range() * std::max(cosine * viewer.half_angle_cosine + sine * viewer.half_angle_sine, 0.0F);
}

}  // namespace

Watch::Watch(const Scene& scene, const Places& places, const Terrain& terrain)
    : places_(places),
      terrain_(terrain),
      has_walls_(scene.layout.level || !scene.layout.obstacles.empty()),
      // Half a diagonal, and half a leg.
      reach_m_(1.21F * places.side_m() + scene.layout.largest_radius()),
      linger_frames_(static_cast<std::uint32_t>(scene.frames_in(linger_s)) + 2),
      look_frames_(static_cast<std::uint32_t>(scene.first_frame_from(glance_every_s))),
      marks_(places.size()),
      hiders_(places.size()) {}

std::span<const std::uint32_t> Watch::update(const Frame& frame) {
  now_ = static_cast<std::uint32_t>(frame.frames_done + 1);
  in_cones_.clear();
  for (const lod::Viewer& viewer : frame.viewers) look_from(viewer);
  begun_.clear();
  for (const std::uint32_t place : in_cones_) {
    Marks& marks = marks_[place];
    marks.in_cone_until = now_ + 2;
    if (has_walls_ && marks.near_sight_until <= now_) continue;
    if (marks.watched_until <= now_) begun_.push_back(place);
    marks.watched_until = now_ + linger_frames_;
  }
  return begun_;
}

void Watch::look_from(const lod::Viewer& viewer) {
  Float3 next_eye = viewer.position + foresight_s * viewer.velocity;
  if (has_walls_) {
    std::uint32_t hint = navigation::none;
    if (terrain_.is_hidden(viewer.position, next_eye, hint)) next_eye = viewer.position;
    note_sight_of(viewer.position);
  }
  const auto corner = [&](float sign) {
    return viewer.position.xy() + sign * lod::Float2{cone_reach_m(viewer, sign * viewer.facing.x) + reach_m_,
                                                     cone_reach_m(viewer, sign * viewer.facing.y) + reach_m_};
  };
  places_.each_between(corner(-1), corner(1), [&](std::uint32_t place) {
    Float3 center = places_[place].center;
    center.z = std::clamp(viewer.position.z, center.z - places_[place].relief_m, center.z + places_[place].relief_m);
    const float slack_m = std::min(places_[place].relief_m, places_.side_m());
    if (sight_of(viewer, {center, {}, reach_m_ + slack_m}) != lod::Sight::visible) return;
    in_cones_.push_back(place);
    const bool is_first_look = marks_[place].in_cone_until <= now_;
    if (!has_walls_ || marks_[place].next_look > now_ || (!is_first_look && (now_ + place) % look_frames_ != 0)) return;
    if (!is_in_sight(place, viewer.position, next_eye, is_first_look || marks_[place].near_sight_until > now_)) return;
    note_sight_of(places_[place].center);
    marks_[place].next_look = now_ + linger_frames_ / 2;
  });
}

bool Watch::is_in_sight(std::uint32_t place, Float3 eye, Float3 next_eye, bool is_first_look) {
  const Places::Place& target = places_[place];
  const std::uint32_t turn = (now_ + place) / look_frames_;
  const std::uint32_t looks = std::min(is_first_look ? 2U : 1U, target.lookout_count);
  for (std::uint32_t look = turn; look < turn + looks; ++look) {
    ++sight_tests_;
    const bool is_ahead = !is_first_look && (look + look / Places::most_lookouts) % 2 == 0;
    const std::size_t lookout = look % Places::most_lookouts;
    if (!terrain_.is_hidden(is_ahead ? next_eye : eye, target.lookouts[lookout], hiders_[place][lookout])) return true;
  }
  return false;
}

void Watch::note_sight_of(Float3 point) {
  const float side_m = places_.side_m();
  for (const float x : {-side_m, 0.0F, side_m}) {
    for (const float y : {-side_m, 0.0F, side_m})
      marks_[places_.at(point + Float3{x, y, 0})].near_sight_until = now_ + linger_frames_;
  }
}

}  // namespace lodbench::crowd
