// The rule that holds on each path in the current second of a run, as its signals switch. They do so on whole seconds.
#pragma once

#include "scenarios/traffic/town/town.hpp"

namespace lodbench::traffic::town {

/// Whether the rule says to stop for a signal, if that is still possible.
inline bool is_closed(Rule rule) {
  return rule == Rule::red || rule == Rule::yellow || rule == Rule::yellow_give_way;
}

/// Whether the rule says to look out for others.
inline bool must_look_out(Rule rule) {
  return rule != Rule::go && rule != Rule::zip && rule != Rule::yellow;
}

/// Times are seconds from the start of the run.
class Lights {
 public:
  /// The town must outlive it.
  explicit Lights(const Town& town);

  /// Seconds come one after another, from 0.
  void begin_second(std::uint32_t now_s);
  [[nodiscard]] Rule rule(Index path) const { return rules_[path]; }
  /// For a path that `is_closed`: since when, and until when. The latter is endless for a light that is never green.
  [[nodiscard]] double closed_s(Index path) const { return heads_[path].closed_s; }
  [[nodiscard]] double opens_s(Index path) const;

 private:
  struct Head {
    Index signal = absent;
    Index light = 0;
    double closed_s = -endless;
  };

  const Town& town_;
  /// By track.
  std::vector<Rule> rules_;
  std::vector<Head> heads_;
  /// By signal.
  std::vector<Signal::Showing> showings_;
};

}  // namespace lodbench::traffic::town
