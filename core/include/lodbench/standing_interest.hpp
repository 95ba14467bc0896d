// Solid-angle queries that stand, and report what enters and leaves their results.
#pragma once

#include <optional>

#include "lodbench/interest.hpp"

namespace lodbench::lod {

struct StandingOptions {
  std::uint32_t branching = 10;
  /// An object leaves a result only once it is this share farther than where it would enter.
  float hysteresis = 0;
  /// An object that changes twice within so many updates is polled, until it has been still for as long.
  std::uint32_t settle_updates = 8;
};

/// Each list has the objects that look largest first.
struct InterestChanges {
  std::vector<std::uint32_t> additions;
  std::vector<std::uint32_t> removals;
};

/// Objects that seldom change are in a tree in which each query keeps its cut, so a change costs only the queries that
/// it can affect. The others are in a tree that every query polls. Queriers are small numbers too.
class StandingInterest {
 public:
  explicit StandingInterest(const StandingOptions& options = {});
  StandingInterest(StandingInterest&& other) noexcept;
  StandingInterest& operator=(StandingInterest&& other) noexcept;
  ~StandingInterest();

  void set(std::uint32_t object, const Ball& ball);
  void remove(std::uint32_t object);
  void set_query(std::uint32_t querier, const InterestQuery& query);
  /// Its results are forgotten, and not reported as removals.
  void remove_query(std::uint32_t querier);

  /// Brings every result up to date with the edits. Returns how many nodes and objects it tested.
  std::uint64_t update();

  /// These three are as of the last update, for a querier that it covered. Only the net change is reported.
  [[nodiscard]] const InterestChanges& changes(std::uint32_t querier) const;
  [[nodiscard]] bool holds(std::uint32_t querier, std::uint32_t object) const;
  void append_results(std::uint32_t querier, std::vector<std::uint32_t>& found) const;
  /// Of all objects as they are now, if there are any.
  [[nodiscard]] std::optional<Bounds> bounds();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::lod
