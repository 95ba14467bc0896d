// The queues of a whole town, and how a vehicle gets into one: which lane it takes, and when it can be at the line.
// It also knows when the first of each queue is next due to try its line.
#pragma once

#include <array>

#include "scenarios/traffic/commute/lights.hpp"
#include "scenarios/traffic/commute/queues/queue.hpp"

namespace lodbench::traffic::town {

class Lines {
 public:
  /// Both must outlive it.
  Lines(const Network& network, const Lights& lights)
      : tracks_(network.tracks), lights_(lights), lines_(network.tracks.size()) {}

  /// By track.
  [[nodiscard]] std::span<const Line> all() const { return lines_; }
  [[nodiscard]] Line& operator[](Index track) { return lines_[track]; }

  /// The lane in which a driver who comes onto a road by `landing` will get to its end. It leads on along the route.
  [[nodiscard]] const LaneChoice& pick_lane(const Driver& driver, const LaneChoice& landing) const;
  /// About how far from the lane's start a vehicle could be now, and follow its last one.
  [[nodiscard]] double free_m(Index lane) const;
  /// Puts the vehicle, which is `along_m` along the track at that moment, at the end of the track's queue. The track is
  /// the lane of its `choice`, or that lane's path if drivers wait within it.
  void push(Index track, Rider& rider, Moment moment, double along_m);
  /// The first of the queue goes over the line as it is `ready`, and on at up to `pace`.
  void pop(Index track, double pace);
  /// The first of the queue is to try again when it is `ready`.
  void put_off(Index track);

  /// Calls `visit(track)` for each queue whose first is ready in this second, also if it only becomes so meanwhile. It
  /// must `pop` the first or `put_off`. Then the next second begins.
  template <typename Visit>
  void finish_second(const Visit& visit) {
    std::vector<Index>& due = calendar_[now_s_ % calendar_.size()];
    // The list grows meanwhile.
    for (std::size_t done = 0; done != due.size();) {
      const Index track = due[done++];
      if (lines_[track].queue.first()->ready.time_s < now_s_ + 1) {
        visit(track);
      } else {
        put_off(track);
      }
    }
    due.clear();
    ++now_s_;
  }
  [[nodiscard]] std::uint32_t now_s() const { return now_s_; }

 private:
  void approach(Rider& rider, Moment from, double distance_m, const Track& track) const;
  void call_first(Index track);

  std::span<const Track> tracks_;
  const Lights& lights_;
  std::vector<Line> lines_;
  std::uint32_t now_s_ = 0;
  /// The tracks that are due in each of the next seconds, as a ring. Each queue that is not empty is in it once.
  std::array<std::vector<Index>, 128> calendar_;
};

}  // namespace lodbench::traffic::town
