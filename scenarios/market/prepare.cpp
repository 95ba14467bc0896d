// From parameters to a scene.
#include <fmt/format.h>

#include <numbers>

#include "core/support/text/words.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/common/record_tables.hpp"
#include "scenarios/common/viewers.hpp"
#include "scenarios/market/market.hpp"
#include "scenarios/market/scene.hpp"

namespace lodbench::market {
namespace {

constexpr double usual_area_m2 = 20;
constexpr double least_area_m2 = 2;

Record facts_of(const Grounds& grounds, std::uint32_t people, std::uint32_t parked, const Skeleton* skeleton) {
  Record facts{{"people", people},
               {"parked", parked},
               {"area_m2", grounds.side_m() * grounds.side_m()},
               {"stalls", grounds.stalls().obstacle_count()}};
  if (skeleton == nullptr) return facts;
  facts.append("bones", skeleton->bones_at(Bones::all));
  facts.append("vertices", skeleton->vertices_at(Bones::all));
  return facts;
}

class MarketWorld final : public World {
 public:
  explicit MarketWorld(Scene scene) : scene_(std::move(scene)) {}

  [[nodiscard]] Timeline timeline() const override { return scene_.timeline; }
  [[nodiscard]] Record facts() const override {
    return facts_of(*scene_.grounds, scene_.people, scene_.parked, scene_.skeleton.get());
  }
  [[nodiscard]] double memory_bytes(std::string_view /*method*/) const override { return 750.0 * scene_.entities(); }
  [[nodiscard]] std::string why_not_recorded(std::string_view /*table*/, std::string_view /*method*/) const override {
    return why_too_many_rows(scene_.timeline.duration_s / scene_.timeline.step_s, "lower duration_s");
  }
  [[nodiscard]] std::string why_not_run(std::string_view method) const override {
    if (!scene_.costs || method == "full" || !std::isnan((*scene_.costs)[choices_of(method)])) return {};
    return fmt::format("the costs have no {}; calibrate a config with {} among its variants",
                       name_of(choices_of(method)), method);
  }
  [[nodiscard]] std::unique_ptr<Simulation> start(std::string_view method, Seed seed) const override {
    return start_simulation(scene_, method, seed);
  }

 private:
  Scene scene_;
};

lod::PerceptionSettings read_perception(const Value& given) {
  return {.glance_rate = float_of(given["glance_rate"]),
          .focus_rate = float_of(given["focus_rate"]),
          .glance_weight = float_of(given["glance_weight"]),
          .focus_weight = float_of(given["focus_weight"]),
          .ambient_load = float_of(given["ambient_load"]),
          .memorizing_rate = float_of(given["memorizing_rate"]),
          .forgetting_rate = float_of(given["forgetting_rate"]),
          .return_shape = float_of(given["return_shape"]),
          .faded_below = float_of(given["faded_below"])};
}

lod::Foresight read_foresight(const Value& given) {
  if (given.is_null()) return {};
  return {.in_view = float_of(given["in_view"]),
          .hidden = float_of(given["hidden"]),
          .beside = float_of(given["beside"]),
          .margin = float_of(given["margin"]),
          .behind = float_of(given["behind"]),
          .readiness = float_of(given["readiness"])};
}

/// The seven fixed rungs only suit the terms for which they were picked.
LadderSettings read_ladder(const Value& given, bool has_declared_terms) {
  LadderSettings settings{
      .reach_m = float_of(given["reach"]),
      .spacing = given["spacing"].optional_number(),
      .hysteresis = float_of(given["hysteresis"]),
      .behind_factor = float_of(given["behind_factor"]),
      .margin_rad = static_cast<float>(given["margin_deg"].optional_number().value_or(0) * std::numbers::pi / 180),
      .hidden_factor = static_cast<float>(given["hidden_factor"].optional_number().value_or(1)),
      .unseen_factor = static_cast<float>(given["unseen_factor"].optional_number().value_or(1)),
      .standing_factor = static_cast<float>(given["standing_factor"].optional_number().value_or(1)),
      .falloff = given["falloff"].optional_number()};
  if (!has_declared_terms && !settings.falloff) settings.falloff = 1;
  return settings;
}

std::shared_ptr<const Skeleton> read_skeleton(const Value& given) {
  if (given.is_null()) return nullptr;
  return std::make_shared<Skeleton>(given["bones"].integer<std::uint32_t>(),
                                    given["vertices"].integer<std::uint32_t>());
}

std::vector<BudgetChange> read_budget_changes(const List& given, Problems& problems) {
  std::vector<BudgetChange> changes;
  for (const Value& change : given) {
    if (!changes.empty() && change["at_s"].number() <= changes.back().at_s)
      problems.add(item_place("budget_changes", changes.size()), "list them by rising at_s");
    changes.push_back({change["at_s"].number(), change["factor"].number()});
  }
  return changes;
}

}  // namespace

void Scene::budgets_at(double time_s, std::vector<std::int64_t>& amounts) const {
  const auto next = std::ranges::upper_bound(budget_changes, time_s + 1e-9, {}, &BudgetChange::at_s);
  const double factor = next == budget_changes.begin() ? 1 : std::prev(next)->factor;
  amounts.clear();
  for (const double budget : budgets) amounts.push_back(static_cast<std::int64_t>(factor * budget));
}

std::optional<Scene> read_scene(const Record& params, SharedInputs& shared, Problems& problems) {
  const std::size_t earlier = problems.reports();
  const double people = params["entities"].number();
  const double area_m2 = params["area_m2"].optional_number().value_or(usual_area_m2 * people);
  const auto blocks = std::max(4U, static_cast<std::uint32_t>(std::round(std::sqrt(area_m2) / Grounds::block_m)));
  const double frame_s = 1 / params["frames_per_s"].number();
  if (area_m2 < least_area_m2 * people)
    problems.add("area_m2",
                 fmt::format("the crowded corner could not hold them; give at least {} m² a person", least_area_m2));
  if (params["viewers"].number() > people)
    problems.add("viewers", "each follows a person of its own; give more entities");
  if (params["duration_s"].number() < frame_s) problems.add("duration_s", "this holds no frame; raise it");
  std::vector<BudgetChange> changes = read_budget_changes(params["budget_changes"].list(), problems);
  if (problems.reports() != earlier) return std::nullopt;

  std::vector<std::size_t> resources;
  std::vector<double> budgets;
  for (std::size_t resource = 0; resource < resource_names.size(); ++resource) {
    if (params["budgets"][resource_names[resource]].is_null()) continue;
    resources.push_back(resource);
    budgets.push_back(params["budgets"][resource_names[resource]].number());
  }
  const auto grounds = shared.get<Grounds>(fmt::format("market of {} blocks", blocks),
                                           [blocks] { return std::make_shared<Grounds>(blocks); });
  const auto viewers = params["viewers"].integer<std::uint32_t>();
  const auto parked = static_cast<std::uint32_t>(params["parked"].optional_number().value_or(people / 10));
  const std::shared_ptr<const Skeleton> skeleton = read_skeleton(params["animation"]);
  std::optional<WorkAmounts> costs;
  if (!params["costs"].is_null()) {
    costs = read_costs(params["costs"], facts_of(*grounds, static_cast<std::uint32_t>(people), parked, skeleton.get()),
                       problems);
    if (problems.reports() != earlier) return std::nullopt;
  }
  const Audacities audacities =
      params["audacities"].text_or("") == "measured" ? Audacities::measured : Audacities::declared;
  const Terms terms(audacities, skeleton.get(), costs ? &*costs : nullptr);
  const auto trade_every = params["trade_every"].integer<std::uint32_t>();
  const auto ladder_every =
      static_cast<std::uint32_t>(params["ladder"]["trade_every"].optional_number().value_or(trade_every));
  return Scene{
      .grounds = grounds,
      .people = static_cast<std::uint32_t>(people),
      .parked = parked,
      .viewers = viewers,
      .lens = read_lens(params["view"]),
      .timeline = {frame_s, params["warmup_s"].number(), params["duration_s"].number(),
                   std::max({16U, trade_every, ladder_every}) * frame_s},
      .skeleton = skeleton,
      .costs = costs,
      .terms = terms,
      .resources = resources,
      .budgets = std::move(budgets),
      .budget_changes = std::move(changes),
      .trade_every = trade_every,
      .ladder_every = ladder_every,
      .menu = lod::DetailMenu(terms.plan(resources, float_of(params["perception"]["memory_weight"]))),
      .trader = {read_perception(params["perception"]), viewers, float_of(params["min_dwell_s"])},
      .look = {float_of(params["perception"]["saturation_distance"]), body_radius_m,
               float_of(params["perception"]["anticipation"]), &grounds->stalls(), read_foresight(params["foresight"])},
      .prices = {.target_gap = params["target_gap"].optional_number().value_or(resources.size() == 1 ? 1e-3 : 5e-3),
                 .search_width = params["search_width"].integer<std::uint32_t>()},
      .ladder = read_ladder(params["ladder"], audacities == Audacities::declared && !skeleton && !costs)};
}

std::unique_ptr<World> Market::prepare(const Record& params, SharedInputs& shared, Problems& problems) const {
  std::optional<Scene> scene = read_scene(params, shared, problems);
  return scene ? std::make_unique<MarketWorld>(std::move(*scene)) : nullptr;
}

}  // namespace lodbench::market
