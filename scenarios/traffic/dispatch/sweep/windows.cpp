// The sweep from window to window: its districts, its rounds, and what it tells its caller.
#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

#include "scenarios/traffic/dispatch/sweep.hpp"
#include "scenarios/traffic/dispatch/sweep/due_scan.hpp"

namespace lodbench::traffic {
namespace {

/// With their junctions, turns and cars, this many lanes take about 1 MB.
constexpr std::size_t most_lanes_in_cache = 8000;

bool is_crowded(const City& city, std::uint64_t cars) {
  return 4 * cars > city.places || city.places - cars < 6 * city.lanes.size();
}

/// A longer window is a little faster, and sees freed places later. That matters only where lanes are often packed.
Tick window_for(const City& city, bool is_often_packed) {
  const Tick shortest = std::ranges::min(city.turns, {}, &Turn::crossing_ticks).crossing_ticks;
  assert(shortest >= 2);
  return is_often_packed ? shortest / 2 : shortest;
}

}  // namespace

Sweep::Sweep(const City& city, Lanes& lanes, Meter& meter, std::uint32_t districts)
    : Dispatcher(city, lanes, meter),
      forecaster_(city, lanes),
      districts_(city, districts > 0 ? districts : Districts::usual_count(city)),
      is_crowded_(is_crowded(city, lanes.journeys().size())),
      fits_cache_(city.lanes.size() <= most_lanes_in_cache),
      window_ticks_(window_for(city, is_crowded_)),
      reach_(std::ranges::max(city.move_ups, {}, &MoveUp::reach).reach()),
      window_end_(window_ticks_),
      due_(city.junctions(), never),
      seen_low_(city.lanes.size()),
      desks_(districts_.runs.size()),
      is_watched_(city.junctions()) {
  for (std::uint32_t lane = 0; lane < seen_low_.size(); ++lane) seen_low_[lane] = low_byte(lanes.room(lane));
  outlooks_.reserve(city.junctions());
  for (std::uint32_t junction = 0; junction < city.junctions(); ++junction)
    outlooks_.emplace_back(city, junction, districts_.lanes_from(junction));
  for (std::size_t district = 0; district < desks_.size(); ++district) {
    std::size_t junctions = 0;
    for (const JunctionRun run : districts_.runs[district]) junctions += run.end - run.first;
    desks_[district].due.resize(junctions + due_scan_slack);
  }
}

void Sweep::arrive(std::uint32_t lane, Tick tick) {
  assert(lanes_.head(lane) != none && tick > now_);
  expect(lane, tick);
  deadline_ = std::min(deadline_, due_[junction_of(lane)]);
}

void Sweep::withdraw(std::uint32_t lane) {
  const std::uint32_t junction = junction_of(lane);
  signs_.withdraw(junction, lane);
  due_[junction] = std::max(due_[junction], signs_.ready(junction));
}

void Sweep::clear(std::uint32_t junction, Tick tick) {
  assert(tick > now_);
  signs_.clear(junction, tick);
  due_[junction] = signs_.ready(junction);
  deadline_ = std::min(deadline_, due_[junction]);
}

bool Sweep::validate() const {
  std::vector<std::uint32_t> unseen(city_.lanes.size());
  for (const Desk& desk : desks_) {
    for (const std::uint32_t lane : desk.left) ++unseen[lane];
  }
  for (std::uint32_t lane = 0; lane < unseen.size(); ++lane) {
    // A lane loses one car in a window at most, since no window is longer than a crossing.
    if (unseen[lane] > 1 || unseen[lane] != unseen_room(lane)) return false;
  }
  return woken_.empty() && now_ < window_end_ &&
         is_sound(
             now_, [this](std::uint32_t junction) { return due_[junction]; },
             [this](std::uint32_t lane) { return seen_room(lane); });
}

void Sweep::run_until(Tick last, const ParallelFor& parallel_for) {
  assert(last < never - window_ticks_);
  while (now_ < last) {
    now_ = std::min(last, window_end_);
    for (const std::vector<std::uint32_t>& shift : districts_.shifts) {
      if (shift.size() == 1) {
        run_district(shift[0], now_);
      } else {
        parallel_for(shift.size(), [this, &shift](std::size_t job) { run_district(shift[job], now_); });
      }
    }
    report_to_meter();
    if (now_ == window_end_) end_window(parallel_for);
  }
}

std::uint64_t Sweep::take_move_count() {
  std::uint64_t moves = 0;
  for (Desk& desk : desks_) moves += std::exchange(desk.moves, 0);
  return moves;
}

void Sweep::run_district(std::uint32_t district, Tick last) {
  Desk& desk = desks_[district];
  const std::size_t count = find_due(districts_.runs[district], due_.data(), last, desk.due.data());
  run_in_batches(desk, std::span(desk.due).first(count), last);
}

void Sweep::end_window(const ParallelFor& parallel_for) {
  assert(now_ == window_end_ && woken_.empty());
  Desk& own = desks_[0];
  if (desks_.size() == 1) {
    show_freed_places(own);
  } else {
    parallel_for(desks_.size(), [this](std::size_t district) { show_freed_places(desks_[district]); });
  }
  for (Desk& desk : desks_) wake_junctions(desk);

  while (!woken_.empty()) {
    if (!watched_.empty()) {
      std::erase_if(woken_, [&](std::uint32_t junction) -> bool {
        if (is_watched_[junction]) run_junction(own, junction, now_);
        return is_watched_[junction];
      });
    }
    run_in_batches(own, woken_, now_);
    woken_.clear();
    show_freed_places(own);
    wake_junctions(own);
  }
  report_to_meter();
  window_end_ += window_ticks_;
}

void Sweep::show_freed_places(Desk& desk) {
  desk.opened.resize(desk.left.size());
  std::size_t count = 0;
  for (const std::uint32_t lane : desk.left) {
    assert(unseen_room(lane) > 0);
    desk.opened[count] = lane;
    const std::uint32_t seen = number(seen_low_[lane]);
    seen_low_[lane] = low_byte(seen + 1);
    // A long lane can only seem to have been packed. The junction behind it then looks again for nothing.
    count += static_cast<std::size_t>(seen == 0);
  }
  desk.opened.resize(count);
  desk.left.clear();
}

void Sweep::wake_junctions(Desk& desk) {
  const Tick last = now_;
  std::size_t count = woken_.size();
  woken_.resize(count + desk.opened.size());
  for (const std::uint32_t lane : desk.opened) {
    const std::uint32_t junction = lanes_.links(lane).from_junction;
    const Tick was_due = due_[junction];
    const Tick tick = std::max(lanes_.departures(lane)[0] + 1, signs_.ready(junction));
    due_[junction] = std::min(was_due, tick);
    woken_[count] = junction;
    count += static_cast<std::size_t>(was_due > last) & static_cast<std::size_t>(tick <= last);
  }
  woken_.resize(count);
}

void Sweep::report_to_meter() {
  if (!meter_.is_on()) return;
  if (meter_.needs_order()) {
    std::vector<Crossed>& all = desks_[0].crossed;
    for (Desk& desk : std::span(desks_).subspan(1)) {
      all.insert(all.end(), desk.crossed.begin(), desk.crossed.end());
      desk.crossed.clear();
    }
    std::ranges::sort(all, {}, [](const Crossed& one) { return std::tuple(one.passage.left, one.passage.lane); });
  }
  for (Desk& desk : desks_) {
    for (Crossed& one : desk.crossed) {
      // A move can be dated to a little before the measuring began.
      one.passage.left = std::max(one.passage.left, meter_.measured_from());
      meter_.note(one.passage, one.next_lane);
    }
    desk.crossed.clear();
  }
}

void Sweep::watch(std::span<const std::uint32_t> junctions, const Amend& amend) {
  for (const std::uint32_t junction : watched_) is_watched_[junction] = false;
  watched_.clear();
  for (const std::uint32_t junction : junctions) {
    if (!is_watched_[junction]) watched_.push_back(junction);
    is_watched_[junction] = true;
  }
  amend_ = amend;
  set_deadline();
}

bool Sweep::run_watched(Tick tick, const ParallelFor& parallel_for) {
  assert(tick <= window_end_);
  for (const std::uint32_t junction : watched_) {
    if (due_[junction] <= tick) run_junction(desks_[0], junction, tick);
  }
  const bool ends_window = tick == window_end_;
  if (ends_window) run_until(tick, parallel_for);
  set_deadline();
  return ends_window;
}

void Sweep::set_deadline() {
  deadline_ = window_end_;
  for (const std::uint32_t junction : watched_) deadline_ = std::min(deadline_, due_[junction]);
}

}  // namespace lodbench::traffic
