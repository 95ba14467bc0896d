// Processes that carry out one run together, a shard each. Every one of them calls each function once, in this order.
#pragma once

#include "runners/model/plan.hpp"

namespace lodbench::runner {

class Cluster {
 public:
  virtual ~Cluster() = default;

  [[nodiscard]] virtual Shard shard() const = 0;
  /// Returns when the others on this machine have run their trials, and those before it their timings.
  virtual void wait_until_alone() = 0;
  /// The first process gets everyone's text, in order, and the others get none.
  virtual Words gather(const std::string& text) = 0;
};

}  // namespace lodbench::runner
