// Ranks the items for the talk's trader, by the value of each one's best transition.
#pragma once

#include <optional>

#include "core/src/trader/item_allocator.hpp"
#include "core/src/trader/ranking.hpp"

namespace lodbench::lod {

/// Buying or selling, with each resource weighted by its scarcity.
struct Phase {
  bool buys = true;
  /// They add up to 1.
  std::array<float, most_resources> weights{};

  friend bool operator==(const Phase&, const Phase&) = default;
};

/// What it has worked out lasts as long as a phase's weights do, which with one resource is for ever.
class Appraiser {
 public:
  /// What an item is ranked by. Both give the same ranking.
  enum class Scope : std::uint8_t {
    /// All of its transitions, but for those to an option that another beats in every respect.
    all_transitions,
    /// The talk's expansion heuristic: only the few that could be the best for some criticality.
    frontier
  };

  Appraiser(const MenuTables& tables, Scope scope);

  /// Every item may trade. The items last until the next call.
  void begin_frame(const Items& items);
  /// An item that has traded is left out of the rankings. Call this too when its option has changed.
  void set_traded(std::uint32_t item, bool has_traded);
  /// It buys no more in this frame.
  void refuse(std::uint32_t item);

  Ranking& ranking_for(const Phase& phase);
  /// In the phase that was last ranked for. Nothing if no transition is allowed, or no purchase pays.
  std::optional<std::uint32_t> best_option(std::uint32_t item, const Phase& phase);
  /// The transitions that were valued since the last call.
  std::uint64_t take_evaluations();

 private:
  struct Transition {
    /// The dot product of this with a criticality is the fall in risk for each unit of weighted cost.
    Unrealism yield;
    std::uint32_t to;
  };
  /// The transitions out of one option, which all items at that option share.
  struct Listing {
    std::uint64_t weighting = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t first_in_scope = 0;
    std::uint32_t count_in_scope = 0;
  };
  /// What is known for buying, or for selling.
  struct Side {
    Phase phase;
    /// Rises whenever the weights change.
    std::uint64_t weighting = 0;
    /// By option.
    std::vector<Listing> listings;
    std::vector<Transition> transitions;
    Ranking ranking;
    bool is_ranked = false;
    std::vector<std::uint32_t> changed;
  };

  Side& side_of(const Phase& phase) { return sides_[phase.buys ? 0 : 1]; }
  const Listing& listing_of(Side& side, std::uint32_t item);
  void list_transitions(Side& side, std::uint32_t from, const Offer& offer);
  std::optional<float> best_value(Side& side, std::uint32_t item);

  const MenuTables& tables_;
  Scope scope_;
  std::array<Side, 2> sides_;
  const Items* items_ = nullptr;
  /// These three are by item.
  std::vector<const Offer*> offers_;
  std::vector<std::uint8_t> has_traded_;
  std::vector<std::uint8_t> is_refused_;
  std::uint64_t evaluations_ = 0;
};

}  // namespace lodbench::lod
