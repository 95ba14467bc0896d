// Which vehicles are on each track, in order, and the questions that drivers ask about that.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "scenarios/traffic/commute/car.hpp"

namespace lodbench::traffic::town {

/// The vehicles whose fronts are on one track.
struct File {
  Car* first = nullptr;
  Car* last = nullptr;
  /// Null, or one up to which all rested, with no errand, when they last looked. A change at the front clears it.
  Car* last_resting = nullptr;
  /// The one that left last, whose body may still be here; its `stint` then, and the track's end on its odometer.
  Car* gone = nullptr;
  double gone_at = 0;
  std::uint32_t gone_stint = 0;
  std::uint32_t cars = 0;
  /// Of a path: the vehicles on the paths that conflict with it.
  std::uint32_t foes = 0;
};

/// What a search against the flow of traffic should do after a vehicle.
enum class Search : std::uint8_t { go_on, leave_branch, end };

/// It owns no vehicle. The network must outlive it.
class Occupancy {
 public:
  explicit Occupancy(const Network& network);

  [[nodiscard]] const Track& track(Index number) const { return tracks_[number]; }
  [[nodiscard]] const File& file(Index number) const { return files_[number]; }

  /// Puts a vehicle that is on no track onto the course's, in its place by `x`.
  void put(Car& car, const Course& course);
  /// Takes it off its track: sideways, over the track's end, or off the road altogether.
  void take(Car& car);
  void take_at_end(Car& car);
  void take_off_road(Car& car);
  /// Works out `heed_at`, `leave_at` and `has_errand` again, after a change to its stops.
  void update_heed(Car& car) const;

  /// For asserts and tests, on a whole second: whether each track's list is linked both ways, is in order of place, and
  /// agrees with the counts that are kept of it.
  [[nodiscard]] bool validate() const;

  void note_resting(Index number, Car* last) { files_[number].last_resting = last; }

  /// The last vehicle on the track whose front is at least `along_m` along it. Null if there is none. The search
  /// starts at `near` if that is on the track.
  [[nodiscard]] Car* ahead_of(Index number, double along_m, Car* near = nullptr) const;
  /// The vehicle that has left the track but not yet cleared it, for a follower to whom the track ends at `end`.
  [[nodiscard]] Leader overhang(Index number, double end) const {
    const File& own = files_[number];
    if (own.gone == nullptr || own.gone->stint != own.gone_stint ||
        own.gone->x - own.gone->length_m > own.gone_at + diverged_m)
      return {};
    return {own.gone, end - own.gone_at - own.gone->length_m};
  }
  /// The hindmost vehicle that is at least partly on the track, for a follower to whom the track starts at `start`.
  [[nodiscard]] Leader tail(Index number, double start) const {
    Car* last = files_[number].last;
    return last != nullptr ? Car::leader(*last, start) : overhang(number, start + tracks_[number].length_m);
  }
  /// The first vehicle that `car` would meet beyond the course's track, up to `horizon`.
  [[nodiscard]] Leader first_beyond(const Car& car, Course course, double horizon) const;

  /// Calls `visit(number)` for each track with a vehicle on it, in rising order. It may move vehicles about.
  template <typename Visit>
  void each_occupied(const Visit& visit) const {
    for (std::size_t word = 0; word < occupied_.size(); ++word) {
      for (std::uint64_t bits = occupied_[word]; bits != 0; bits &= bits - 1)
        visit(static_cast<Index>(64 * word) + static_cast<Index>(std::countr_zero(bits)));
    }
  }

  /// Calls `visit(car, distance_m, is_bound_here)`, which returns a `Search`, for the vehicles whose fronts are within
  /// `range_m` before the start of `target`, from the nearest on along each way that leads there.
  template <typename Visit>
  void each_approaching(Index target, double range_m, const Visit& visit) const {
    struct Branch {
      Index track;
      int depth;
      double end_m;
    };
    std::array<Branch, most_branches> branches;
    std::size_t count = 0;
    const auto branch_out = [&](Index from, int depth, double end_m) {
      for (const Index entry : tracks_[from].entries) {
        if (count < branches.size()) branches[count++] = {entry, depth, end_m};
      }
    };
    branch_out(target, 1, 0);
    for (std::size_t next = 0; next < count; ++next) {
      const Branch branch = branches[next];
      Search search = Search::go_on;
      for (Car* car = files_[branch.track].first; car != nullptr && search == Search::go_on; car = car->behind) {
        const double distance_m = branch.end_m + car->track_end - car->x;
        search = distance_m > range_m ? Search::leave_branch
                                      : visit(*car, distance_m, is_bound_for(*car, target, branch.depth));
      }
      if (search == Search::end) return;
      const double start_m = branch.end_m + tracks_[branch.track].length_m;
      if (search == Search::go_on && start_m < range_m) branch_out(branch.track, branch.depth + 1, start_m);
    }
  }

 private:
  /// Once a rear is this far past the end of a track, it is out of the way of those who turn elsewhere.
  static constexpr double diverged_m = 1;
  static constexpr std::size_t most_branches = 48;

  [[nodiscard]] bool is_in_order(Index number) const;
  [[nodiscard]] static bool is_bound_for(const Car& car, Index target, int tracks_ahead) {
    Course course = Course::of(car);
    while (tracks_ahead > 0 && course.advance(0)) --tracks_ahead;
    return tracks_ahead == 0 && course.track == target;
  }

  std::span<const Track> tracks_;
  std::vector<File> files_;
  /// A bit for each track.
  std::vector<std::uint64_t> occupied_;
};

}  // namespace lodbench::traffic::town
