// Sorts objects into the tree with cuts and the polled one, and brings the two trees' findings together.
#include "lodbench/standing_interest.hpp"

#include "core/src/interest/cuts.hpp"

namespace lodbench::lod {

class StandingInterest::State {
 public:
  explicit State(const StandingOptions& options)
      : options_(options), cuts_(options.branching, queriers_), restless_({.branching = options.branching}) {
    assert(options.hysteresis >= 0);
  }

  void set(std::uint32_t object, const Ball& ball) {
    if (!ball.is_valid()) return remove(object);
    if (object >= histories_.size()) histories_.resize(object + std::size_t{1});
    History& history = histories_[object];
    const bool is_present = bounds_now(object) != nullptr;
    if (is_present && history.ball == ball) return;
    const bool changes_often = is_present && history.changed != 0 && history.changed != updates_ &&
                               updates_ - history.changed < options_.settle_updates;
    history = {ball, is_present ? updates_ : 0, history.polled, history.is_listed};
    if (!changes_often && !restless_.contains(object)) return cuts_.set(object, ball);
    cuts_.remove(object);
    restless_.set(object, ball);
    if (!std::exchange(history.is_listed, true)) restless_objects_.push_back(object);
  }

  void remove(std::uint32_t object) {
    cuts_.remove(object);
    restless_.remove(object);
  }

  void set_query(std::uint32_t querier, const InterestQuery& query) {
    assert(query.least_ratio_sq >= 0);
    if (querier >= queriers_.size()) queriers_.resize(querier + std::size_t{1});
    Querier& own = queriers_[querier];
    own.has_moved |= !std::exchange(own.is_active, true) || own.entry != query;
    own.entry = own.stay = query;
    own.stay.least_ratio_sq /= (1 + options_.hysteresis) * (1 + options_.hysteresis);
  }

  void remove_query(std::uint32_t querier) {
    if (querier >= queriers_.size()) return;
    cuts_.drop_cut(querier);
    queriers_[querier] = {};
  }

  std::uint64_t update() {
    settle();
    restless_.commit();
    for (Querier& querier : queriers_) {
      querier.changes.additions.clear();
      querier.changes.removals.clear();
    }
    std::uint64_t comparisons = cuts_.update();
    for (Querier& querier : queriers_) {
      if (!querier.is_active) continue;
      comparisons += poll(querier);
      comparisons += querier.suspects.size();
      for (const std::uint32_t object : querier.suspects) querier.consider(object, bounds_now(object));
      querier.suspects.clear();
      put_largest_first(querier.entry, querier.changes.additions);
      put_largest_first(querier.entry, querier.changes.removals);
    }
    ++updates_;
    return comparisons;
  }

  [[nodiscard]] const Querier& querier(std::uint32_t number) const {
    assert(number < queriers_.size());
    return queriers_[number];
  }

  [[nodiscard]] bool validate() const {
    for (std::uint32_t object = 0; object < histories_.size(); ++object) {
      if (restless_.contains(object) && (cuts_.tree().contains(object) || !histories_[object].is_listed)) return false;
      const Bounds* bounds = bounds_now(object);
      const auto is_right = [&](const Querier& querier) {
        if (querier.results.contains(object)) return bounds != nullptr && querier.stay.accepts(*bounds);
        return !querier.is_active || bounds == nullptr || !querier.entry.accepts(*bounds);
      };
      if (!std::ranges::all_of(queriers_, is_right)) return false;
    }
    return cuts_.validate() && restless_.validate();
  }

  [[nodiscard]] std::optional<Bounds> bounds() {
    cuts_.commit();
    restless_.commit();
    std::optional<Bounds> all;
    for (const ObjectTree* tree : {&cuts_.tree(), &std::as_const(restless_)}) {
      if (tree->root() == no_branch) continue;
      const Bounds& own = tree->branch(tree->root()).bounds;
      all = joined(all.value_or(own), own);
    }
    return all;
  }

 private:
  struct History {
    /// The last that it had, even if it is gone.
    Ball ball;
    /// The update before which it last changed; 0 if it has only been added.
    std::uint32_t changed = 0;
    /// The last poll that found it.
    std::uint64_t polled = 0;
    bool is_listed = false;
  };

  [[nodiscard]] const Bounds* bounds_now(std::uint32_t object) const {
    if (cuts_.tree().contains(object)) return &cuts_.tree().bounds_of_object(object);
    return restless_.contains(object) ? &restless_.bounds_of_object(object) : nullptr;
  }

  void settle() {
    std::erase_if(restless_objects_, [this](std::uint32_t object) {
      History& history = histories_[object];
      assert(history.is_listed);
      if (restless_.contains(object)) {
        if (updates_ - history.changed < options_.settle_updates) return false;
        restless_.remove(object);
        cuts_.set(object, history.ball);
      }
      history.is_listed = false;
      return true;
    });
  }

  std::uint64_t poll(Querier& querier) {
    ++polls_;
    found_.clear();
    const std::uint64_t comparisons = restless_.find(querier.stay, found_);
    for (const std::uint32_t object : found_) {
      histories_[object].polled = polls_;
      querier.consider(object, &restless_.bounds_of_object(object));
    }
    for (const std::uint32_t object : querier.polled) {
      if (histories_[object].polled != polls_) querier.suspects.push_back(object);
    }
    querier.polled.assign(found_.begin(), found_.end());
    return comparisons;
  }

  void put_largest_first(const InterestQuery& query, std::vector<std::uint32_t>& objects) {
    by_size_.clear();
    for (const std::uint32_t object : objects) {
      const Ball& ball = histories_[object].ball;
      const float distance_sq = query.distance_sq(bounds_of(ball));
      by_size_.emplace_back(distance_sq > 0 ? -ball.radius * ball.radius / distance_sq : -3e38F, object);
    }
    std::ranges::sort(by_size_);
    for (std::size_t i = 0; i < objects.size(); ++i) objects[i] = by_size_[i].second;
  }

  StandingOptions options_;
  std::vector<Querier> queriers_;
  Cuts cuts_;
  ObjectTree restless_;
  std::vector<std::uint32_t> restless_objects_;
  std::vector<History> histories_;
  std::uint32_t updates_ = 1;
  std::uint64_t polls_ = 0;
  std::vector<std::uint32_t> found_;
  std::vector<std::pair<float, std::uint32_t>> by_size_;
};

StandingInterest::StandingInterest(const StandingOptions& options) : state_(std::make_unique<State>(options)) {}
StandingInterest::StandingInterest(StandingInterest&& other) noexcept = default;
StandingInterest& StandingInterest::operator=(StandingInterest&& other) noexcept = default;
StandingInterest::~StandingInterest() = default;

void StandingInterest::set(std::uint32_t object, const Ball& ball) {
  state_->set(object, ball);
}

void StandingInterest::remove(std::uint32_t object) {
  state_->remove(object);
}

void StandingInterest::set_query(std::uint32_t querier, const InterestQuery& query) {
  state_->set_query(querier, query);
}

void StandingInterest::remove_query(std::uint32_t querier) {
  state_->remove_query(querier);
}

std::uint64_t StandingInterest::update() {
  return state_->update();
}

const InterestChanges& StandingInterest::changes(std::uint32_t querier) const {
  return state_->querier(querier).changes;
}

bool StandingInterest::holds(std::uint32_t querier, std::uint32_t object) const {
  return state_->querier(querier).results.contains(object);
}

void StandingInterest::append_results(std::uint32_t querier, std::vector<std::uint32_t>& found) const {
  state_->querier(querier).results.append_to(found);
}

std::optional<Bounds> StandingInterest::bounds() {
  return state_->bounds();
}

bool StandingInterest::validate() const {
  return state_->validate();
}

}  // namespace lodbench::lod
