// What a menu holds. An option is a solution as seen from a current one, with the transitions counted in.
#pragma once

#include <cassert>

#include "lodbench/detail_menu.hpp"

namespace lodbench::lod {

/// The options of all solutions that agree in the levels that have transitions.
struct Offer {
  std::uint32_t first = 0;
  /// They start with those that no other beats in every respect, by rising audacity.
  std::uint32_t worthy = 0;
  std::uint32_t count = 0;
  /// Among the worthy ones, for each resource by itself.
  Amounts cheapest{};
  Amounts dearest{};
};

struct SolutionGroup {
  struct Entry {
    std::uint32_t offer = 0;
    /// The option of changing nothing.
    std::uint32_t stay = 0;
    /// The cheapest solution that can be reached with no resource raised, even for a frame.
    Solution rest = 0;
  };

  std::vector<std::uint32_t> features;
  /// A level for each of `features`, for each solution. They are in dictionary order.
  std::vector<std::vector<std::uint32_t>> levels;
  std::vector<Entry> entries;
};

struct MenuTables {
  struct FeaturePlace {
    std::uint32_t group = 0;
    std::uint32_t member = 0;
  };

  static const MenuTables& of(const DetailMenu& menu) { return *menu.tables_; }

  [[nodiscard]] std::span<const std::int64_t> cost(std::uint32_t option) const {
    assert(option < solutions.size());
    return {costs.data() + option * resources, resources};
  }
  void add_cost(Amounts& to, std::uint32_t option, std::int64_t times) const {
    assert(option < solutions.size());
    for (std::size_t k = 0; k < resources; ++k) to[k] += times * costs[option * resources + k];
  }

  std::optional<PlanFault> fault;
  std::size_t resources = 0;
  std::vector<std::int64_t> caps;
  std::vector<FeaturePlace> places;
  std::vector<SolutionGroup> groups;
  std::vector<Offer> offers;
  /// By option.
  std::vector<Unrealism> audacities;
  std::vector<Solution> solutions;
  std::vector<std::int64_t> costs;
};

/// Fills in `places` and each group's features and levels, or else the fault. The plan's indices are in range.
void list_solutions(const DetailPlan& plan, MenuTables& tables);
/// Fills in the rest, or else the fault.
void list_offers(const DetailPlan& plan, MenuTables& tables);

}  // namespace lodbench::lod
