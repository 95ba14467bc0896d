// Works out what each solution can change to, and on what terms.
#include <algorithm>
#include <map>
#include <tuple>

#include "core/src/trader/menu_tables.hpp"

namespace lodbench::lod {
namespace {

/// Over all groups: the solutions, times the ways in which the levels that have transitions can be set.
constexpr std::size_t most_options = 1U << 19U;

using Levels = std::vector<std::uint32_t>;

/// An option is held against only so many better ones. To keep one that is beaten costs time, and is never wrong.
constexpr std::size_t most_rivals = 128;
constexpr std::uint32_t any_level = ~0U;

struct Candidate {
  DetailTerms terms;
  Solution solution = 0;
  double audacity = 0;
  /// Summed over the resources.
  std::int64_t cost = 0;
};

class OfferLister {
 public:
  OfferLister(const DetailPlan& plan, MenuTables& tables) : plan_(plan), tables_(tables) {
    for (const DetailPlan::Transition& one : plan.transitions)
      transitions_[{one.from.feature, one.from.level, one.to}] = &one;
  }

  /// Returns false if there are too many options.
  bool list(SolutionGroup& group) {
    std::vector<DetailTerms> steady;
    steady.reserve(group.levels.size());
    std::map<Levels, std::vector<Solution>> starts;
    for (const Levels& levels : group.levels) {
      starts[levels_with_transitions(group, levels)].push_back(static_cast<Solution>(steady.size()));
      steady.push_back(steady_terms(group, levels));
    }
    if (tables_.solutions.size() + starts.size() * steady.size() > most_options) return false;
    group.entries.resize(steady.size());
    for (const auto& [start, solutions] : starts) {
      std::vector<Candidate> candidates = reachable(group, start, steady);
      add_offer(candidates);
      fill_entries(group, solutions, candidates, steady);
    }
    return true;
  }

 private:
  void add(DetailTerms& sum, const DetailTerms& more) const {
    sum.audacity = sum.audacity + more.audacity;
    for (std::size_t k = 0; k < plan_.resources; ++k) sum.cost[k] += more.cost[k];
  }

  [[nodiscard]] bool costs_no_more(const DetailTerms& a, const DetailTerms& b) const {
    return std::equal(a.cost.begin(), a.cost.begin() + tables_.resources, b.cost.begin(), std::less_equal());
  }

  [[nodiscard]] bool beats(const DetailTerms& a, const DetailTerms& b) const {
    return a.audacity.state <= b.audacity.state && a.audacity.discontinuity <= b.audacity.discontinuity &&
           a.audacity.long_term <= b.audacity.long_term && costs_no_more(a, b) &&
           (a.audacity != b.audacity || a.cost != b.cost);
  }

  [[nodiscard]] Levels levels_with_transitions(const SolutionGroup& group, Levels levels) const {
    for (std::size_t member = 0; member < levels.size(); ++member) {
      const auto next = transitions_.lower_bound({group.features[member], levels[member], 0});
      if (next == transitions_.end() || next->second->from.feature != group.features[member] ||
          next->second->from.level != levels[member])
        levels[member] = any_level;
    }
    return levels;
  }

  [[nodiscard]] DetailTerms steady_terms(const SolutionGroup& group, const Levels& levels) const {
    const auto holds = [&](FeatureLevel at) {
      const auto [index, member] = tables_.places[at.feature];
      return &tables_.groups[index] == &group && levels[member] == at.level;
    };
    DetailTerms sum;
    for (std::size_t member = 0; member < levels.size(); ++member)
      add(sum, plan_.features[group.features[member]][levels[member]]);
    for (const auto& [first, second, terms] : plan_.surcharges) {
      if (holds(first) && holds(second)) add(sum, terms);
    }
    for (std::size_t cap = 0; cap < plan_.caps.size(); ++cap)
      sum.cost[plan_.resources + cap] = holds(plan_.caps[cap].at) ? 1 : 0;
    return sum;
  }

  /// Returns false if the change is forbidden.
  bool add_transitions(const SolutionGroup& group, const Levels& from, const Levels& to, DetailTerms& terms) const {
    for (std::size_t member = 0; member < from.size(); ++member) {
      if (from[member] == any_level || from[member] == to[member]) continue;
      const auto found = transitions_.find({group.features[member], from[member], to[member]});
      if (found == transitions_.end()) continue;
      if (found->second->is_forbidden) return false;
      add(terms, found->second->terms);
    }
    return true;
  }

  [[nodiscard]] std::vector<Candidate> reachable(const SolutionGroup& group, const Levels& start,
                                                 std::span<const DetailTerms> steady) const {
    std::vector<Candidate> candidates;
    for (std::size_t solution = 0; solution < steady.size(); ++solution) {
      Candidate one{steady[solution], static_cast<Solution>(solution)};
      if (!add_transitions(group, start, group.levels[solution], one.terms)) continue;
      one.audacity = dot(one.terms.audacity, {1, 1, 1});
      for (const std::int64_t cost : one.terms.cost) one.cost += cost;
      candidates.push_back(one);
    }
    std::ranges::sort(candidates, {},
                      [](const Candidate& one) { return std::tie(one.audacity, one.cost, one.solution); });
    return candidates;
  }

  /// Puts the candidates in the order of their options.
  void add_offer(std::vector<Candidate>& candidates) {
    std::vector<Candidate> worthy;
    std::vector<Candidate> beaten;
    for (const Candidate& one : candidates) {
      const auto rivals = std::span(worthy).last(std::min(worthy.size(), most_rivals));
      const auto beats_it = [&](const Candidate& rival) { return beats(rival.terms, one.terms); };
      (std::ranges::any_of(rivals, beats_it) ? beaten : worthy).push_back(one);
    }
    // Changing nothing is always allowed.
    assert(!worthy.empty());
    Offer offer{static_cast<std::uint32_t>(tables_.solutions.size()), static_cast<std::uint32_t>(worthy.size()),
                static_cast<std::uint32_t>(candidates.size()), worthy[0].terms.cost, worthy[0].terms.cost};
    for (const Candidate& one : worthy) {
      std::ranges::transform(offer.cheapest, one.terms.cost, offer.cheapest.begin(), std::ranges::min);
      std::ranges::transform(offer.dearest, one.terms.cost, offer.dearest.begin(), std::ranges::max);
    }
    tables_.offers.push_back(offer);
    std::ranges::copy(beaten, std::ranges::copy(worthy, candidates.begin()).out);
    for (const Candidate& one : candidates) {
      tables_.audacities.push_back(one.terms.audacity);
      tables_.solutions.push_back(one.solution);
      tables_.costs.insert(tables_.costs.end(), one.terms.cost.begin(), one.terms.cost.begin() + tables_.resources);
    }
  }

  void fill_entries(SolutionGroup& group, std::span<const Solution> solutions, std::span<const Candidate> candidates,
                    std::span<const DetailTerms> steady) const {
    for (const Solution solution : solutions) {
      const auto stay = std::ranges::find(candidates, solution, &Candidate::solution);
      assert(stay != candidates.end());
      const Candidate* rest = &*stay;
      for (const Candidate& one : candidates) {
        if (one.cost < rest->cost && costs_no_more(one.terms, stay->terms) &&
            one.terms.cost == steady[one.solution].cost)
          rest = &one;
      }
      group.entries[solution] = {static_cast<std::uint32_t>(tables_.offers.size() - 1),
                                 tables_.offers.back().first + static_cast<std::uint32_t>(stay - candidates.begin()),
                                 rest->solution};
    }
  }

  const DetailPlan& plan_;
  MenuTables& tables_;
  /// By feature, level and next level.
  std::map<std::array<std::uint32_t, 3>, const DetailPlan::Transition*> transitions_;
};

}  // namespace

void list_offers(const DetailPlan& plan, MenuTables& tables) {
  OfferLister lister(plan, tables);
  for (SolutionGroup& group : tables.groups) {
    if (lister.list(group)) continue;
    tables.fault = {PlanFault::Kind::too_many_combinations, group.features};
    return;
  }
}

}  // namespace lodbench::lod
