// The scenario: at time 0 the entities have their current levels, and one step later the chosen ones.
#include "scenarios/allocation/allocation.hpp"

#include <algorithm>

#include "core/support/hash.hpp"
#include "scenarios/allocation/problem.hpp"
#include "scenarios/common/allocators.hpp"

namespace lodbench::allocation {
namespace {

struct Settings {
  lod::PriceOptions prices;
  std::uint32_t most_rounds = 0;
};

class OneFrame final : public Simulation {
 public:
  OneFrame(const AllocationProblem& problem, const Settings& settings, std::string_view method)
      : problem_(problem), settings_(settings), method_(method), solutions_(problem.current) {}

  void advance_to(double time_s, const ParallelFor& /*parallel_for*/) override {
    if (time_s < 1 || finished()) return;
    allocation_ = make_allocator(method_, problem_.menu, settings_.prices, settings_.most_rounds, needs_bound_)
                      ->allocate({problem_.criticality, problem_.holds, problem_.budgets}, solutions_);
    if (!problem_.relaxed_menu || !needs_bound_) return;
    std::vector<lod::Solution> unused = problem_.current;
    const lod::Allocation relaxed = lod::make_price_allocator(*problem_.relaxed_menu, settings_.prices)
                                        ->allocate({problem_.criticality, problem_.holds, problem_.budgets}, unused);
    allocation_->lower_bound =
        relaxed.broke_dwell == allocation_->broke_dwell ? std::min(relaxed.lower_bound, allocation_->risk) : 0;
    if (allocation_->feasibility != lod::Feasibility::feasible)
      allocation_->feasibility = relaxed.feasibility == lod::Feasibility::proven_infeasible
                                     ? relaxed.feasibility
                                     : lod::Feasibility::none_found;
  }
  void skip_metrics() override { needs_bound_ = false; }
  [[nodiscard]] bool finished() const override { return allocation_.has_value(); }

  [[nodiscard]] Record metrics() const override {
    const lod::Allocation found = allocation_.value_or(lod::Allocation());
    double budget_use = 0;
    for (std::size_t k = 0; k < problem_.menu.resources(); ++k) {
      budget_use = std::max(
          budget_use, static_cast<double>(found.usage[k]) / std::max(static_cast<double>(problem_.budgets[k]), 0.5));
    }
    std::size_t changed = 0;
    for (std::size_t entity = 0; entity < problem_.criticality.size(); ++entity)
      changed += std::ranges::equal(solutions_of(solutions_, entity), solutions_of(problem_.current, entity)) ? 0U : 1U;
    return {{"feasible", found.feasibility == lod::Feasibility::feasible ? 1 : 0},
            {"proven_infeasible", found.feasibility == lod::Feasibility::proven_infeasible ? 1 : 0},
            {"risk", found.risk},
            {"gap", found.feasibility == lod::Feasibility::feasible ? gap_of(found.risk, found.lower_bound) : 0},
            {"budget_use", budget_use},
            {"entities_changed", changed},
            {"broke_dwell", found.broke_dwell ? 1 : 0},
            {"evaluations", found.evaluations},
            {"rounds", found.rounds}};
  }

  [[nodiscard]] std::uint64_t state_hash() const override {
    Hash hash;
    for (const lod::Solution solution : solutions_) hash.add(solution);
    return hash.value();
  }

  [[nodiscard]] Record frame() const override {
    Record frame = allocation_ ? outcome(*allocation_) : Record();
    List entities;
    entities.reserve(problem_.criticality.size());
    for (std::size_t entity = 0; entity < problem_.criticality.size(); ++entity) {
      List levels(problem_.features);
      for (std::size_t feature = 0; feature < levels.size(); ++feature)
        levels[feature] = problem_.menu.level(solutions_of(solutions_, entity), feature);
      entities.emplace_back(Record{{"id", entity}, {"levels", std::move(levels)}});
    }
    frame.append("entities", std::move(entities));
    return frame;
  }

 private:
  [[nodiscard]] std::span<const lod::Solution> solutions_of(std::span<const lod::Solution> all,
                                                            std::size_t entity) const {
    return all.subspan(entity * problem_.menu.groups(), problem_.menu.groups());
  }

  [[nodiscard]] Record outcome(const lod::Allocation& found) const {
    constexpr std::array names{"feasible", "proven_infeasible", "none_found"};
    Record usage;
    for (std::size_t k = 0; k < problem_.resources.size(); ++k)
      usage.append(problem_.resources[k], static_cast<double>(found.usage[k]) / problem_.scales[k]);
    return {{"feasible", found.feasibility == lod::Feasibility::feasible},
            {"status", names[static_cast<std::size_t>(found.feasibility)]},
            {"risk", found.risk},
            {"lower_bound", found.lower_bound},
            {"usage", std::move(usage)}};
  }

  const AllocationProblem& problem_;
  const Settings& settings_;
  std::string method_;
  bool needs_bound_ = true;
  std::vector<lod::Solution> solutions_;
  std::optional<lod::Allocation> allocation_;
};

class AllocationWorld final : public World {
 public:
  AllocationWorld(AllocationProblem problem, const Settings& settings)
      : problem_(std::move(problem)), settings_(settings) {}

  [[nodiscard]] Timeline timeline() const override { return {}; }
  [[nodiscard]] Record facts() const override {
    std::size_t solutions = 0;
    for (std::size_t group = 0; group < problem_.menu.groups(); ++group) solutions += problem_.menu.solutions_in(group);
    return {{"entities", problem_.criticality.size()},
            {"resources", problem_.resources.size()},
            {"feature_groups", problem_.menu.groups()},
            {"combinations", solutions}};
  }
  [[nodiscard]] double memory_bytes(std::string_view /*method*/) const override {
    return 100 * static_cast<double>(problem_.current.size());
  }
  [[nodiscard]] std::vector<std::string> notes() const override { return problem_.notes; }
  [[nodiscard]] std::unique_ptr<Simulation> start(std::string_view method, Seed /*seed*/) const override {
    return std::make_unique<OneFrame>(problem_, settings_, method);
  }

 private:
  AllocationProblem problem_;
  Settings settings_;
};

}  // namespace

ScenarioInfo AllocationScenario::info() const {
  return {.name = "allocation",
          .summary = "One frame of level-of-detail allocation, from your own numbers",
          .parameters = {problem_file(),
                         Parameter::number("target_gap", "prices stops once it has proved a gap this small")
                             .between(0, 1)
                             .with_default(1e-4),
                         Parameter::integer("search_width", "The partial answers that prices keeps")
                             .between(1, 16384)
                             .with_default(256),
                         Parameter::integer("max_rounds", "The most that basic and improved play")
                             .between(1, 1e6)
                             .with_default(1000)},
          .methods = allocator_methods(),
          .metrics = {{"feasible", "1 if the answer meets every budget"},
                      {"proven_infeasible", "1 if no answer can; with both at 0, none was found"},
                      {"risk", "That of the answer, whether it is feasible or not"},
                      {"gap", "The share by which a feasible answer's risk is above a proven bound"},
                      {"budget_use", "The highest usage of any resource or cap, as a share of its budget"},
                      {"entities_changed", "Those whose levels differ from their current ones"},
                      {"broke_dwell", "1 if dwelling entities were let go to meet the budgets"},
                      {"evaluations", "Options that were valued for an entity", true},
                      {"rounds", "Rounds of trading, or passes at a set of prices", true}},
          .default_variants = {"prices", "improved", "basic"}};
}

std::unique_ptr<World> AllocationScenario::prepare(const Record& params, SharedInputs& /*shared*/,
                                                   Problems& problems) const {
  std::optional<AllocationProblem> problem = read_problem(params["problem"].record(), problems);
  if (!problem) return nullptr;
  return std::make_unique<AllocationWorld>(std::move(*problem),
                                           Settings{{.target_gap = params["target_gap"].number(),
                                                     .search_width = params["search_width"].integer<std::uint32_t>()},
                                                    params["max_rounds"].integer<std::uint32_t>()});
}

}  // namespace lodbench::allocation
