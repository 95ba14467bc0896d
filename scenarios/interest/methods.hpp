// A method tells each querier its objects in every frame, either whole or as what has changed.
#pragma once

#include "scenarios/interest/stage.hpp"
#include "scenarios/interest/work.hpp"

namespace lodbench::interest {

class Listener {
 public:
  virtual ~Listener() = default;
  virtual void hear_results(std::uint32_t querier, std::span<const std::uint32_t> objects) = 0;
  virtual void hear_changes(std::uint32_t querier, const lod::InterestChanges& changes) = 0;
};

class Answerer {
 public:
  virtual ~Answerer() = default;
  /// `listener` is null in a run that is only timed.
  virtual void answer(const Stage& stage, Listener* listener, Work& work) = 0;
};

std::unique_ptr<Answerer> make_answerer(std::string_view method, const Scene& scene, const Stage& stage);

}  // namespace lodbench::interest
