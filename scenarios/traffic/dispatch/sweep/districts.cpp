#include "scenarios/traffic/dispatch/sweep/districts.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

namespace lodbench::traffic {
namespace {

void list_exits(const City& city, Districts& all) {
  all.first_exits.assign(city.junctions() + 1, 0);
  for (const Lane& lane : city.lanes) ++all.first_exits[lane.from_junction + 1];
  std::partial_sum(all.first_exits.begin(), all.first_exits.end(), all.first_exits.begin());
  std::vector<std::uint32_t> next = all.first_exits;
  all.exits.resize(city.lanes.size());
  for (std::uint32_t lane = 0; lane < city.lanes.size(); ++lane)
    all.exits[next[city.lanes[lane].from_junction]++] = lane;
}

/// A map numbers its junctions in any order, so they are sorted from south to north.
void cut_into_strips(const City& city, std::uint32_t count, Districts& all) {
  std::vector<double> north_m(city.junctions());
  for (std::uint32_t lane = 0; lane < city.lanes.size(); ++lane)
    north_m[city.lanes[lane].to_junction] = city.points[city.first_points[city.details[lane].road + 1] - 1].position.y;
  std::vector<std::uint32_t> order(city.junctions());
  std::iota(order.begin(), order.end(), 0U);
  if (count > 1) std::ranges::stable_sort(order, {}, [&north_m](std::uint32_t junction) { return north_m[junction]; });

  const auto edge = [&](std::int64_t district) { return order.begin() + city.junctions() * district / count; };
  for (std::uint32_t district = 0; district < count; ++district) {
    const std::span strip(edge(district), edge(district + 1));
    std::ranges::sort(strip);
    std::vector<JunctionRun>& runs = all.runs.emplace_back();
    for (const std::uint32_t junction : strip) {
      if (runs.empty() || runs.back().end != junction) runs.push_back({junction, junction});
      ++runs.back().end;
    }
  }
}

std::vector<std::uint32_t> junctions_touched(const City& city, const Districts& all, std::uint32_t district) {
  std::vector<std::uint32_t> touched;
  for (const JunctionRun run : all.runs[district]) {
    for (std::uint32_t junction = run.first; junction < run.end; ++junction) {
      touched.push_back(junction);
      for (const std::uint32_t lane : all.lanes_from(junction)) touched.push_back(city.lanes[lane].to_junction);
    }
  }
  return touched;
}

/// Each district joins the first shift that touches none of its junctions.
void form_shifts(const City& city, Districts& all) {
  std::vector<std::vector<bool>> touched_in_shift;
  for (std::uint32_t district = 0; district < all.runs.size(); ++district) {
    const std::vector<std::uint32_t> touched = junctions_touched(city, all, district);
    std::size_t shift = 0;
    const auto is_taken = [&](std::uint32_t junction) -> bool { return touched_in_shift[shift][junction]; };
    while (shift < all.shifts.size() && std::ranges::any_of(touched, is_taken)) ++shift;
    if (shift == all.shifts.size()) {
      all.shifts.emplace_back();
      touched_in_shift.emplace_back(city.junctions());
    }
    all.shifts[shift].push_back(district);
    for (const std::uint32_t junction : touched) touched_in_shift[shift][junction] = true;
  }
}

}  // namespace

Districts::Districts(const City& city, std::uint32_t count) {
  assert(count >= 1);
  list_exits(city, *this);
  cut_into_strips(city, count, *this);
  form_shifts(city, *this);
}

std::uint32_t Districts::usual_count(const City& city) {
  // A smaller city's window takes so little time that handing it to threads would cost more.
  constexpr std::uint32_t fewest_junctions = 9000;
  if (city.junctions() < fewest_junctions) return 1;
  // In a square city a strip is then about 12 junctions wide. With a multiple of four, two shifts keep two threads
  // busy.
  constexpr double strip_width = 12;
  return 4 * static_cast<std::uint32_t>(std::lround(std::sqrt(city.junctions()) / strip_width / 4));
}

}  // namespace lodbench::traffic
