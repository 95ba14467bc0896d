// A probe is a quick look at one world: a few seeds of every variant, and the gates' estimate from them.
#pragma once

#include <span>

#include "runners/workflows/hunt/space.hpp"

namespace lodbench::runner {

struct Probe {
  Place place;
  std::size_t seeds = 0;
};

struct Reading {
  enum class Outcome : std::uint8_t {
    /// It lies inside the margins, or too near them for more seeds to be worth their cost.
    held,
    /// It lies outside, and more seeds may show that this is no chance.
    doubtful,
    /// It is shown to lie outside, at a loose level; or a candidate crashed where the reference ran.
    failed,
    /// The scenario refused the parameters, or the reference crashed. That says nothing of the candidate.
    refused,
    out_of_time
  };

  Outcome outcome = Outcome::held;
  /// That of the worst check, as a multiple of its margin. It is infinite for a crash.
  double error = 0;
  /// Why it was refused.
  std::string reason;
};

/// What runs the probes of a search, and counts what they cost.
class Prober {
 public:
  virtual ~Prober() = default;
  /// One reading for each probe. They run side by side, and each on seeds that no other has had.
  virtual std::vector<Reading> read(std::span<const Probe> probes) = 0;
  /// How many seeds may still be spent, on searching or, if `is_shrinking`, on shrinking a find.
  [[nodiscard]] virtual std::size_t seeds_left(bool is_shrinking) const = 0;
};

/// A world that the search has tried.
struct Visit {
  Place place;
  /// The latest, which is on the most seeds.
  Reading reading;
  std::size_t seeds = 0;
  /// The error that its first probe showed.
  double first_error = 0;
  /// It is one of the worlds that are spread evenly, and not one to which earlier readings led.
  bool is_spread = false;
  /// It was a suspect, and gets no more probes.
  bool is_closed = false;
};

}  // namespace lodbench::runner
