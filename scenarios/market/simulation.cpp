// A frame: the viewers move, the policy chooses, and the people step. Usage is added up from the levels that were
// really simulated, whatever the policy believes.
#include "scenarios/market/simulation.hpp"

#include "core/support/hash.hpp"
#include "scenarios/common/allocators.hpp"
#include "scenarios/common/obstacles.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/common/record_tables.hpp"
#include "scenarios/common/steps.hpp"
#include "scenarios/common/viewers.hpp"
#include "scenarios/market/meter.hpp"
#include "scenarios/market/tour.hpp"

namespace lodbench::market {
namespace {

constexpr std::uint32_t most_rounds = 64;
/// Overhead comes in lumps, so the budget pays for its moving average over about this many frames.
constexpr double overhead_frames = 64;

/// An index into the scenery's names.
int detail_of(Levels levels, const Terms& terms) {
  if (levels == terms.fullest(levels.existence == Existence::person)) return 0;
  if (levels.rate == Rate::every_frame) return 1;
  return levels.rate == Rate::every_8th ? 3 : 2;
}

struct Accounts {
  double frames = 0;
  double frames_over_budget = 0;
  double budget_use = 0;
  double peak_budget_use = 0;
  double cpu = 0;
  double decisions = 0;
  double risk = 0;
  double lower_bound = 0;
  double active = 0;
  double below_full_detail = 0;
  double level_changes = 0;
  double evaluations = 0;
  double rounds = 0;
  double updates = 0;
};

class MarketSimulation final : public Simulation {
 public:
  MarketSimulation(const Scene& scene, MakePolicy make_policy, Work choices, Seed seed)
      : scene_(scene),
        make_policy_(std::move(make_policy)),
        choices_(choices),
        people_(scene, seed),
        tour_(scene, seed),
        meter_(scene),
        warmup_frames_(whole_steps(scene.timeline.warmup_s, scene.timeline.step_s)) {}

  void advance_to(double time_s, const ParallelFor& parallel_for) override {
    while (frames_ < whole_steps(time_s, scene_.timeline.step_s)) step(parallel_for);
  }
  void skip_metrics() override { is_measured_ = false; }
  void keep_figures() override { cost_ = Figure{.title = "Declared cost of a frame", .unit = "cpu units"}; }
  void keep_records(std::string_view table) override {
    if (table == "work") {
      work_table_ = empty_table(work_table());
    } else {
      table_ = empty_table(frames_table());
    }
  }
  [[nodiscard]] RecordTable records(std::string_view table) const override {
    return (table == "work" ? work_table_ : table_).value_or(RecordTable());
  }
  [[nodiscard]] double declared_cost() const override { return accounts_.cpu; }

  [[nodiscard]] Record metrics() const override {
    const double frames = std::max(accounts_.frames, 1.0);
    const double decisions = std::max(accounts_.decisions, 1.0);
    Record metrics = meter_.metrics();
    const Record own{{"frames_over_budget", accounts_.frames_over_budget},
                     {"gap", gap_of(accounts_.risk, accounts_.lower_bound)},
                     {"budget_use_mean", accounts_.budget_use / frames},
                     {"budget_use_peak", accounts_.peak_budget_use},
                     {"below_full_detail", accounts_.below_full_detail / decisions},
                     {"level_changes_per_frame", accounts_.level_changes / frames},
                     {"cpu_per_frame", accounts_.cpu / frames},
                     {"updates_per_frame", accounts_.updates / frames},
                     {"active_entities", accounts_.active / decisions},
                     {"evaluations_per_trade", accounts_.evaluations / decisions},
                     {"rounds_per_trade", accounts_.rounds / decisions}};
    for (const auto& [name, value] : own) metrics.append(name, value);
    return metrics;
  }

  [[nodiscard]] std::uint64_t state_hash() const override {
    Hash hash;
    for (std::uint32_t entity = 0; entity < scene_.entities(); ++entity) {
      hash.add(people_.positions()[entity].x, people_.positions()[entity].y);
      for (const std::uint32_t level : levels_in_use(people_.levels(entity))) hash.add(level);
    }
    return hash.value();
  }

  [[nodiscard]] Record frame() const override {
    List entities;
    for (std::uint32_t entity = 0; entity < scene_.entities(); ++entity) {
      const Levels levels = people_.levels(entity);
      if (!levels.exists()) continue;
      entities.emplace_back(Record{{"id", entity},
                                   {"position", point_value(people_.positions()[entity], false)},
                                   {"levels", to_list(levels_in_use(levels))},
                                   {"detail", detail_of(levels, scene_.terms)}});
    }
    Record usage;
    Record budgets;
    for (std::size_t k = 0; k < resource_names.size(); ++k) usage.set(resource_names[k], usage_of(k));
    for (std::size_t k = 0; k < budgets_.size(); ++k) budgets.set(resource_names[scene_.resources[k]], budgets_[k]);
    return {{"entities", std::move(entities)},
            {"viewers", viewers_frame(tour_.viewers(), false)},
            {"usage", std::move(usage)},
            {"budgets", std::move(budgets)}};
  }

  [[nodiscard]] std::vector<Figure> figures() const override {
    return cost_ ? std::vector{*cost_} : std::vector<Figure>();
  }
  [[nodiscard]] Scenery scenery() const override {
    return {.walls = walls_of(scene_.grounds->stalls()),
            .detail_names = {"full detail", "cheaper steering", "every 2nd or 4th frame", "every 8th frame"}};
  }

 private:
  [[nodiscard]] std::vector<std::uint32_t> levels_in_use(Levels levels) const {
    const std::array all = levels.indices();
    return {all.begin(), all.begin() + scene_.terms.features()};
  }
  [[nodiscard]] std::int64_t usage_of(std::size_t resource) const {
    return people_.usage()[resource] + (resource == 0 ? charged_overhead_ : 0);
  }

  /// The survey ignores the settings. At a trader's pace it would try too few mixtures to tell the levels apart.
  [[nodiscard]] std::uint32_t frames_between_choices() const {
    if (choices_ == Work::survey_choices) return 1;
    return choices_ == Work::ladder_choices ? scene_.ladder_every : scene_.trade_every;
  }

  void start() {
    policy_ = make_policy_(is_measured_);
    // The score needs only the level of the bones, and a run that is measured is not the one that is timed.
    if (is_measured_) people_.skip_poses();
    for (std::uint32_t entity = 0; policy_ == nullptr && entity < scene_.entities(); ++entity)
      people_.set_levels(entity, scene_.terms.fullest(people_.is_person(entity)), tour_.viewers());
  }

  void step(const ParallelFor& parallel_for) {
    if (frames_ == 0) start();
    const double time_s = static_cast<double>(frames_) * scene_.timeline.step_s;
    for (std::uint32_t viewer = 0; viewer < scene_.viewers; ++viewer) {
      const bool has_leader = people_.levels(viewer).exists();
      tour_.move(viewer, time_s, has_leader ? std::optional(people_.positions()[viewer].xy()) : std::nullopt);
    }
    std::swap(budgets_, earlier_budgets_);
    scene_.budgets_at(time_s, budgets_);
    // A change of budget cannot wait for the next trade.
    const bool is_due = frames_ % frames_between_choices() == 0 || budgets_ != earlier_budgets_;
    if (is_due) charged_overhead_ = static_cast<std::int64_t>(mean_overhead_);
    const bool decides = is_due && policy_ != nullptr;
    if (decides) decide();
    const std::uint64_t updates = people_.updates();
    people_.step(tour_.viewers(), parallel_for);

    const bool counts = frames_++ >= warmup_frames_;
    if (scene_.costs || work_table_) count_work(decides, counts);
    if (is_measured_ || table_) meter_.watch(people_, tour_.viewers(), counts, tour_.is_following(time_s));
    if (counts) account_for_frame(people_.updates() - updates);
  }

  void count_work(bool has_decided, bool counts) {
    WorkAmounts work = people_.work();
    if (has_decided) work[choices_] = static_cast<double>(policy_->active().size());
    if (scene_.costs) mean_overhead_ += (overhead_of(work, *scene_.costs) - mean_overhead_) / overhead_frames;
    if (!work_table_ || !counts) return;
    check_room_for_row(work_table_->rows());
    for (std::size_t kind = 0; kind < kinds_of_work; ++kind)
      work_table_->columns[kind].values.push_back(work.values[kind]);
  }

  void decide() {
    const double elapsed_s = static_cast<double>(frames_ + 1 - frames_decided_) * scene_.timeline.step_s;
    frames_decided_ = frames_ + 1;
    decision_.changes.clear();
    left_for_levels_ = budgets_;
    left_for_levels_[0] = std::max<std::int64_t>(budgets_[0] - charged_overhead_, 0);
    policy_->decide({people_, tour_.viewers(), left_for_levels_, static_cast<float>(elapsed_s)}, decision_);
    for (const auto& [entity, levels] : decision_.changes) people_.set_levels(entity, levels, tour_.viewers());
    if (!is_measured_ || frames_ < warmup_frames_) return;

    ++accounts_.decisions;
    accounts_.active += static_cast<double>(policy_->active().size());
    accounts_.level_changes += static_cast<double>(decision_.changes.size());
    for (const std::uint32_t entity : policy_->active())
      accounts_.below_full_detail += people_.levels(entity) != scene_.terms.fullest(people_.is_person(entity)) ? 1 : 0;
    if (const std::optional<lod::Allocation>& allocation = decision_.allocation) {
      accounts_.risk += allocation->risk;
      accounts_.lower_bound += allocation->lower_bound;
      accounts_.evaluations += static_cast<double>(allocation->evaluations);
      accounts_.rounds += static_cast<double>(allocation->rounds);
    }
  }

  void account_for_frame(std::uint64_t updates) {
    double budget_use = 0;
    bool is_over = false;
    for (std::size_t k = 0; k < budgets_.size(); ++k) {
      const std::int64_t usage = usage_of(scene_.resources[k]);
      is_over = is_over || usage > budgets_[k];
      budget_use = std::max(budget_use, static_cast<double>(usage) / std::max(static_cast<double>(budgets_[k]), 0.5));
    }
    ++accounts_.frames;
    accounts_.frames_over_budget += is_over ? 1 : 0;
    accounts_.budget_use += budget_use;
    accounts_.peak_budget_use = std::max(accounts_.peak_budget_use, budget_use);
    accounts_.cpu += static_cast<double>(usage_of(0));
    accounts_.updates += static_cast<double>(updates);
    if (table_) add_frame(*table_, budget_use, updates);
    if (!cost_) return;
    cost_->values.push_back(static_cast<double>(usage_of(0)));
    cost_->limits.push_back(static_cast<double>(budgets_[0]));
  }

  void add_frame(RecordTable& table, double budget_use, std::uint64_t updates) const {
    const double step_s = scene_.timeline.step_s;
    const Meter::Tally seen = meter_.last_frame();
    add_row(table, {static_cast<double>(frames_) * step_s, static_cast<double>(usage_of(0)), budget_use,
                    static_cast<double>(updates), seen.faults(1, step_s), seen.people, seen.missing, seen.overlaps,
                    seen.jerks, seen.aimless, seen.pops, seen.changes, seen.stiffness});
  }

  const Scene& scene_;
  MakePolicy make_policy_;
  Work choices_;
  People people_;
  Tour tour_;
  Meter meter_;
  std::uint64_t warmup_frames_;
  std::unique_ptr<Policy> policy_;
  bool is_measured_ = true;
  std::uint64_t frames_ = 0;
  std::uint64_t frames_decided_ = 0;
  std::vector<std::int64_t> budgets_;
  std::vector<std::int64_t> earlier_budgets_;
  std::vector<std::int64_t> left_for_levels_;
  /// With measured costs: what choosing and upkeep take of a frame's cpu, now and as of the last decision.
  double mean_overhead_ = 0;
  std::int64_t charged_overhead_ = 0;
  Decision decision_;
  Accounts accounts_;
  std::optional<Figure> cost_;
  std::optional<RecordTable> table_;
  std::optional<RecordTable> work_table_;
};

}  // namespace

TableInfo frames_table() {
  return {"frames",
          "A measured frame. What is in view counts by its apparent height, as in the metrics",
          {{"clock_s", "The end of the frame, from the start of the warm-up"},
           {"cpu_units", "Declared units spent"},
           {"budget_use", "Of the resource that is nearest its budget, as a share of it"},
           {"updates", "People who were updated"},
           {"faults", "The frame's score. A pop or a change counts as much as a second of a lasting fault"},
           {"people", "Those who exist and are seen"},
           {"missing", "Empty places in view"},
           {"overlaps", "People in view who are in each other or in a stall"},
           {"jerks", "Sudden changes in the velocity shown, in units of 10 m/s"},
           {"aimless", "People who were seen to walk for 3 s without getting far"},
           {"pops", "People and things that vanished or appeared in view"},
           {"changes", "Those seen again after they had been dropped or drawn anew"},
           {"stiffness", "How far the joints shown are from those of all the bones, in body radii"}}};
}

Work choices_of(std::string_view method) {
  if (method == "basic") return Work::basic_choices;
  if (method == "improved") return Work::improved_choices;
  if (method == "prices") return Work::prices_choices;
  return method == "survey" ? Work::survey_choices : Work::ladder_choices;
}

std::unique_ptr<Simulation> start_simulation(const Scene& scene, MakePolicy make_policy, Work choices, Seed seed) {
  return std::make_unique<MarketSimulation>(scene, std::move(make_policy), choices, seed);
}

std::unique_ptr<Simulation> start_simulation(const Scene& scene, std::string_view method, Seed seed) {
  const auto make_policy = [&scene, name = std::string(method)](bool is_measured) -> std::unique_ptr<Policy> {
    if (name == "full") return nullptr;
    if (name == "survey") return make_survey_policy(scene);
    if (choices_of(name) == Work::ladder_choices) return make_ladder_policy(scene, name);
    return make_trading_policy(scene, make_allocator(name, scene.menu, scene.prices, most_rounds, is_measured));
  };
  return start_simulation(scene, make_policy, choices_of(method), seed);
}

}  // namespace lodbench::market
