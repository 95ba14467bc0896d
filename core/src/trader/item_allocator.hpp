// What all allocators share. An item is one group of one entity that is free to change.
#pragma once

#include <algorithm>

#include "core/src/spatial/packets.hpp"
#include "core/src/trader/menu_tables.hpp"
#include "lodbench/allocator.hpp"

namespace lodbench::lod {

/// Those with the same offer stand together.
struct Items {
  struct Run {
    const Offer* offer;
    std::uint32_t first;
    std::uint32_t count;
  };

  [[nodiscard]] Unrealism criticality(std::size_t item) const {
    return {state[item], discontinuity[item], long_term[item]};
  }

  [[nodiscard]] const Offer& offer_of(std::uint32_t item) const {
    assert(item < count);
    return *std::prev(std::ranges::upper_bound(runs, item, {}, &Run::first))->offer;
  }
  /// A resource's room, as something to divide by.
  [[nodiscard]] double size_of(std::size_t resource) const {
    return static_cast<double>(room[resource] > 1 ? room[resource] : 1);
  }

  std::uint32_t count = 0;
  std::vector<Run> runs;
  /// These are longer than `count` by a packet, so that whole vectors can be read and written.
  std::vector<float> state;
  std::vector<float> discontinuity;
  std::vector<float> long_term;
  /// Each one's option: at first that of changing nothing, and in the end the chosen one.
  std::vector<std::uint32_t> options;
  /// The budgets and the risk, with the entities that are held taken out.
  Amounts room{};
  double held_risk = 0;
};

/// In double precision, for sums.
inline double risk_of(Unrealism criticality, Unrealism audacity) {
  return double{criticality.state} * audacity.state + double{criticality.discontinuity} * audacity.discontinuity +
         double{criticality.long_term} * audacity.long_term;
}

class ItemAllocator : public Allocator {
 public:
  Allocation allocate(const AllocationFrame& frame, std::span<Solution> solutions) final;

 protected:
  explicit ItemAllocator(const DetailMenu& menu) : menu_(menu), tables_(MenuTables::of(menu)) { assert(!menu.fault()); }

  /// Sets the items' options, the feasibility and any bound on the items' risk, and adds to the work counts.
  virtual void choose(Items& items, Allocation& allocation) = 0;

  [[nodiscard]] const MenuTables& tables() const { return tables_; }
  [[nodiscard]] bool fits(const Amounts& usage, const Amounts& room) const;

 private:
  void gather(const AllocationFrame& frame, std::span<const Solution> solutions, Hold holding);
  [[nodiscard]] bool is_below_floor() const;

  DetailMenu menu_;
  const MenuTables& tables_;
  Items items_;
  /// By item, its place in the caller's solutions.
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> next_of_offer_;
};

}  // namespace lodbench::lod
