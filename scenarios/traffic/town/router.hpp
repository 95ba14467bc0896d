// The quickest routes through an empty network, by Dijkstra's algorithm over roads.
#pragma once

#include <utility>
#include <vector>

#include "scenarios/traffic/town/network.hpp"

namespace lodbench::traffic::town {

/// A search goes on where the last one stopped if it has the same origin and class, so ask origin by origin.
class Router {
 public:
  /// The network must outlive it.
  explicit Router(const Network& network);

  /// The roads from `from` to `to`, both included. Empty if this class cannot get there.
  std::vector<Index> route(Index from, Index to, Classes vehicle) { return route({&from, 1}, {&to, 1}, vehicle); }
  /// The quickest from any road of `from` to any of `to`, which is sorted.
  std::vector<Index> route(std::span<const Index> from, std::span<const Index> to, Classes vehicle);
  /// Every road that this class can get to, `from` first. It is valid until the next call.
  std::span<const Index> reachable(Index from, Classes vehicle);
  /// The roads that all searches so far have settled, which is a measure of their work.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  struct Label {
    double time_s = endless;
    Index previous = absent;
    bool is_settled = false;
  };

  void start(std::span<const Index> from, Classes vehicle);
  Index search(std::span<const Index> to);
  void reach(Index road, Index previous, double time_s);

  const Network& network_;
  std::vector<Index> origins_;
  Classes vehicle_ = 0;
  std::vector<Label> labels_;
  std::vector<Index> settled_;
  std::vector<std::pair<double, Index>> frontier_;
  std::uint64_t work_ = 0;
};

}  // namespace lodbench::traffic::town
