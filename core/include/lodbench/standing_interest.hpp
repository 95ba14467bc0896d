// Solid-angle queries that stand, and report what enters and leaves their results. A server has one for each
// player, and sends only the changes. `interest.hpp` explains solid angles and their units.
//
// Threads: any number may call the const functions at once. Any other call needs the object to itself.
#pragma once

#include <optional>

#include "lodbench/interest.hpp"

namespace lodbench::lod {

struct StandingOptions {
  /// The most children of a node of its trees. It is brought within 3 to 64.
  std::uint32_t branching = 10;
  /// An object leaves a result only once it is this share farther than where it would enter: 0.1 is 10%. That stops
  /// objects on the border from coming and going. It is not negative.
  float hysteresis = 0;
  /// An object that changes twice within so many updates counts as restless, until it has been still for as long.
  /// Restless objects are searched anew by every query in every update. This affects speed, and never the results.
  std::uint32_t settle_updates = 8;
};

/// How one query's result changed in an update. Each list has the objects that look largest first.
struct InterestChanges {
  std::vector<std::uint32_t> additions;
  std::vector<std::uint32_t> removals;
};

/// Each query remembers where it stopped in a tree of the objects, so a change costs only the queries that it can
/// affect. A *querier* is the owner of one query. Objects and queriers are numbers of the caller's choice. Keep them
/// small, as memory grows with the highest. Edits show in the results after the next `update`.
class StandingInterest {
 public:
  explicit StandingInterest(const StandingOptions& options = {});
  StandingInterest(StandingInterest&& other) noexcept;
  StandingInterest& operator=(StandingInterest&& other) noexcept;
  ~StandingInterest();

  /// Adds an object, or moves or resizes it. A ball that is not valid removes it.
  void set(std::uint32_t object, const Ball& ball);
  /// Does nothing if the object is absent.
  void remove(std::uint32_t object);
  /// Adds a querier, or replaces its query, as when it moves.
  void set_query(std::uint32_t querier, const InterestQuery& query);
  /// The querier's results are forgotten, and not reported as removals. Does nothing if it is absent.
  void remove_query(std::uint32_t querier);

  /// Brings every result up to date with the edits. Returns how many nodes and objects it tested.
  std::uint64_t update();

  // The next three take a querier that has been set, and answer as of the last update.

  /// What entered and left the querier's result. An object that came and went between two updates is in neither list.
  /// The reference is valid until the next call that is not const.
  [[nodiscard]] const InterestChanges& changes(std::uint32_t querier) const;
  /// Whether the object is in the querier's result.
  [[nodiscard]] bool holds(std::uint32_t querier, std::uint32_t object) const;
  /// Appends the querier's whole result to the caller's list, in no set order.
  void append_results(std::uint32_t querier, std::vector<std::uint32_t>& found) const;

  /// The bounds of all objects as they are now, or nothing if there are none.
  [[nodiscard]] std::optional<Bounds> bounds();

  /// For tests and debugging, after `update`: whether the trees are sound, and each result is one that its query
  /// allows. It tests every object for every querier.
  [[nodiscard]] bool validate() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::lod
