#include "scenarios/crowd/proxy/itinerary.hpp"

#include <algorithm>
#include <cassert>

#include "core/support/portable_math.hpp"
#include "scenarios/crowd/ground/walkers.hpp"

namespace lodbench::crowd {

using lod::Float2;
using lod::Float3;

float approach_loss_s(float speed, float arrival_distance) {
  const float share = arrival_distance / (speed * goal_approach_s);
  return share < 1 ? goal_approach_s * (share - 1 - static_cast<float>(portable::log(share))) : 0;
}

void Itinerary::follow(std::span<const Float3> points) {
  assert(!points.empty());
  stops_.clear();
  stops_.reserve(points.size() + 1);
  stops_.push_back({points[0], 0, 0});
  piece_ = 0;
  Float2 heading;
  for (const Float3 point : points.subspan(1)) {
    Stop& last = stops_.back();
    const Float2 way = (point - last.point).xy();
    const float length_m = length(way);
    if (!(last.at_m + length_m > last.at_m)) continue;
    // The chord between the two headings, over that of a right angle.
    if (stops_.size() > 1) last.turns += 0.7071F * length((1 / length_m) * way - heading);
    heading = (1 / length_m) * way;
    stops_.push_back({point, last.at_m + length_m, last.turns});
  }
  if (stops_.size() == 1) stops_.push_back(stops_[0]);
}

float Itinerary::divert(float from_m, Float3 first, Float3 second, float to_m) {
  const Float3 start = point_at(from_m);
  const Float3 end = point_at(to_m);
  const float turns = turns_until(to_m);
  const float first_m = from_m + length((first - start).xy());
  const float second_m = first_m + length((second - first).xy());
  std::erase_if(stops_, [to_m](const Stop& stop) { return stop.at_m <= to_m; });
  for (Stop& stop : stops_) stop.at_m += second_m - to_m;
  stops_.insert(stops_.begin(),
                {{start, from_m, turns}, {first, first_m, turns}, {second, second_m, turns}, {end, second_m, turns}});
  piece_ = 0;
  return second_m - to_m;
}

Float2 Itinerary::heading_at(float at_m) const {
  const Float3 from = stops_[piece_at(at_m)].point;
  const Float2 way = (stops_[piece_ + 1].point - from).xy();
  return (1 / std::max(length(way), 1e-9F)) * way;
}

float Itinerary::nearest_to(Float3 point, float from_m, float to_m) const {
  float best_m = from_m;
  float least_m = HUGE_VALF;
  for (std::size_t piece = piece_at(from_m); piece + 1 < stops_.size() && stops_[piece].at_m <= to_m; ++piece) {
    const Stop& from = stops_[piece];
    const Stop& to = stops_[piece + 1];
    const float piece_m = to.at_m - from.at_m;
    if (piece_m <= 0) continue;
    const float along_m = dot((point - from.point).xy(), (to.point - from.point).xy()) / piece_m;
    const float at_m = std::clamp(from.at_m + std::clamp(along_m, 0.0F, piece_m), from_m, to_m);
    const float off_m = length(from.point + ((at_m - from.at_m) / piece_m) * (to.point - from.point) - point);
    if (off_m >= least_m) continue;
    least_m = off_m;
    best_m = at_m;
  }
  return best_m;
}

}  // namespace lodbench::crowd
