// A Trader with its allocator and its lookout, and the budget in milliseconds.
#include "lodbench/trader.hpp"

#include "bindings/c/src/ground.hpp"
#include "bindings/c/src/plan.hpp"
#include "lodbench/time_budget.hpp"

namespace lodbench::c_api {
namespace {

static_assert(LOD_NONE_FOUND == static_cast<int>(lod::Feasibility::none_found));

/// Sums of costs and their differences from budgets then fit in 64 bits.
constexpr std::int64_t most_amount = 1'000'000'000'000'000'000;
constexpr double most_ms = 1e9;

lod::DetailMenu menu_of(const lod::DetailPlan& plan) {
  if (plan.features.empty()) throw Refusal{LOD_BAD_DATA, "the plan has no levels"};
  lod::DetailMenu menu(plan);
  if (!menu.fault()) return menu;
  std::string message = "the linked features";
  for (const std::uint32_t feature : menu.fault()->features) message += ' ' + std::to_string(feature);
  throw Refusal{LOD_BAD_DATA, message + (menu.fault()->kind == lod::PlanFault::Kind::no_combination
                                             ? " have no levels that meet all requirements"
                                             : " have more than 4096 combinations of levels")};
}

std::unique_ptr<lod::Allocator> allocator_of(const lod::DetailMenu& menu, std::uint32_t kind) {
  if (within("allocator", kind, LOD_ALLOCATOR_PRICES, LOD_ALLOCATOR_BASIC) == LOD_ALLOCATOR_PRICES)
    return lod::make_price_allocator(menu);
  return kind == LOD_ALLOCATOR_IMPROVED ? lod::make_improved_trader(menu) : lod::make_basic_trader(menu);
}

lod::Foresight foresight_of(const lod_trader_options& options) {
  return {.in_view = within("foresight_in_view", options.foresight_in_view, 0, LOD_MOST_RATE),
          .hidden = within("foresight_hidden", options.foresight_hidden, 0, LOD_MOST_RATE),
          .beside = within("foresight_beside", options.foresight_beside, 0, LOD_MOST_RATE),
          .behind = within("foresight_behind", options.foresight_behind, 0, LOD_MOST_RATE)};
}

struct Trader final : Object {
  static constexpr const char* name = "a trader";

  Trader(const Plan& plan, const lod_trader_options& options, std::shared_ptr<const lod::ObstacleMap> walls)
      : resources(plan.details.resources),
        features(plan.details.features.size()),
        viewer_count(within("viewers", options.viewers, 1, 64)),
        menu(menu_of(plan.details)),
        // Each viewer keeps a memory of each entity, and each entity a solution for each group.
        entity_limit(static_cast<std::uint32_t>(std::min({std::int64_t{LOD_MOST_ITEMS} / viewer_count,
                                                          LOD_MOST_ITEMS * 16 / std::ssize(plan.details.features),
                                                          most_amount / (plan.summed_costs + 1)}))),
        allocator(allocator_of(menu, options.allocator)),
        trader(menu,
               {.viewers = viewer_count, .min_dwell_s = within("min_dwell_s", options.min_dwell_s, 0, LOD_MOST_RATE)}),
        occluders(std::move(walls)),
        lookout({within("saturation_distance", options.saturation_distance, 0.001F, LOD_MOST_METRES),
                 within("entity_radius", options.entity_radius, 0, LOD_MOST_METRES),
                 within("anticipation", options.anticipation, 0, LOD_MOST_RATE), occluders.get(),
                 foresight_of(options)}) {}

  [[nodiscard]] std::span<const std::uint32_t> present(const std::uint32_t* given, std::size_t count) const {
    const std::span<const std::uint32_t> all = array("entities", given, count);
    for (std::size_t i = 0; i < count; ++i) {
      if (all[i] >= is_present.size() || !is_present[all[i]])
        refuse(LOD_UNKNOWN_ID, {"entities", i}, "is " + std::to_string(all[i]) + ", which has not been set");
    }
    return all;
  }

  /// One cell holds everybody: the positions have to be read and checked in any case.
  std::span<const lod::Sighting> look(std::span<const lod_vec3> given) {
    const auto count = static_cast<std::uint32_t>(given.size());
    if (count != positions.size()) {
      everybody = lod::CellGrid({}, count);
      for (std::uint32_t entity = 0; entity < count; ++entity) everybody.assign(entity, {0, 0, 0, 0});
      positions.resize(count);
    }
    std::ranges::transform(given, positions.begin(), from_c);
    return lookout.look(viewers, everybody, positions);
  }

  void read_sightings(std::span<const lod_sighting> given) {
    sightings.clear();
    for (const lod_sighting& one : given) {
      const Name item("sightings", sightings.size());
      // A cosine can be rounded to just above 1.
      sightings.push_back({one.entity, within(item.dot("viewer"), one.viewer, 0, viewer_count - 1),
                           within(item.dot("observability"), one.observability, 0, 1.01F),
                           within(item.dot("centrality"), one.centrality, 0, 1.01F),
                           within(item.dot("interest"), one.interest, 0, 1e6F),
                           within(item.dot("anticipation"), one.anticipation, 0, 1e6F),
                           within(item.dot("prospect"), one.prospect, 0, 1e6F),
                           within(item.dot("liveliness"), one.liveliness, 0, 1e6F)});
    }
  }

  std::size_t resources;
  std::size_t features;
  std::uint32_t viewer_count;
  lod::DetailMenu menu;
  std::uint32_t entity_limit;
  std::unique_ptr<lod::Allocator> allocator;
  lod::Trader trader;
  std::shared_ptr<const lod::ObstacleMap> occluders;
  lod::Lookout lookout;
  /// By entity.
  std::vector<bool> is_present;

  /// The rest is scratch space.
  lod::CellGrid everybody{{}, 0};
  std::vector<lod::Float3> positions;
  std::vector<lod::Viewer> viewers;
  std::vector<lod::Sighting> sightings;
};

struct Budget final : Object {
  static constexpr const char* name = "a time budget";

  explicit Budget(const lod::TimeBudget& made) : budget(made) {}

  lod::TimeBudget budget;
};

}  // namespace
}  // namespace lodbench::c_api

using namespace lodbench;
using namespace lodbench::c_api;

lod_status lod_trader_options_default(lod_trader_options* options) {
  return guarded(__func__, [&] {
    const lod::TraderOptions trading;
    const lod::LookSettings looking;
    required("options", options) = {LOD_ALLOCATOR_PRICES,        trading.viewers,          trading.min_dwell_s,
                                    looking.saturation_distance, looking.entity_radius,    looking.anticipation,
                                    looking.foresight.in_view,   looking.foresight.hidden, looking.foresight.beside,
                                    looking.foresight.behind};
  });
}

lod_status lod_trader_create(lod_handle plan, const lod_trader_options* options, lod_handle occluders,
                             lod_handle* created) {
  return create(__func__, created, [&] {
    const std::shared_ptr<Plan> source = find<Plan>(plan);
    const Turn turn(*source);
    return std::make_shared<Trader>(*source, or_defaults(options, lod_trader_options_default),
                                    obstacles_or_none(occluders));
  });
}

lod_status lod_trader_set(lod_handle trader, const uint32_t* entities, uint32_t count, const uint32_t* levels,
                          uint32_t level_count) {
  return with<Trader>(__func__, trader, [&](Trader& own) {
    within<std::size_t>("the number of levels", level_count, own.features, own.features);
    const std::span<const std::uint32_t> shared = array("levels", levels, level_count);
    for (const std::uint32_t entity : checked_numbers("entities", entities, count, own.entity_limit)) {
      // All get the same, so if any fails, the first does.
      if (!own.trader.set(entity, shared)) refuse(LOD_BAD_ARGUMENT, "levels", "do not exist, or break a requirement");
      if (entity >= own.is_present.size()) own.is_present.resize(entity + std::size_t{1});
      own.is_present[entity] = true;
    }
  });
}

lod_status lod_trader_remove(lod_handle trader, const uint32_t* entities, uint32_t count) {
  return with<Trader>(__func__, trader, [&](Trader& own) {
    for (const std::uint32_t entity : array("entities", entities, count)) {
      own.trader.remove(entity);
      if (entity < own.is_present.size()) own.is_present[entity] = false;
    }
  });
}

lod_status lod_trader_pin(lod_handle trader, const uint32_t* entities, uint32_t count, lod_bool is_pinned) {
  return with<Trader>(__func__, trader, [&](Trader& own) {
    for (const std::uint32_t entity : own.present(entities, count)) own.trader.pin(entity, is_pinned != 0);
  });
}

lod_status lod_trader_look(lod_handle trader, const lod_viewer* viewers, uint32_t viewer_count,
                           const lod_vec3* positions, uint32_t position_count, lod_sighting* items, uint32_t capacity,
                           uint32_t* count) {
  return with<Trader>(__func__, trader, [&](Trader& own) {
    read_viewers(array("viewers", viewers, viewer_count, own.viewer_count), own.viewers);
    write_list(own.look(checked_vectors("positions", positions, position_count)), items, capacity, count,
               [](const lod::Sighting& one) {
                 return lod_sighting{one.entity,   one.viewer,       one.observability, one.centrality,
                                     one.interest, one.anticipation, one.prospect,      one.liveliness};
               });
  });
}

lod_status lod_trader_trade(lod_handle trader, const lod_sighting* sightings, uint32_t sighting_count, float elapsed_s,
                            const int64_t* budgets, int64_t* usage, uint32_t resources, lod_trade* trade) {
  return with<Trader>(__func__, trader, [&](Trader& own) {
    within<std::size_t>("the number of budgets", resources, own.resources, own.resources);
    const std::span<const std::int64_t> amounts = array("budgets", budgets, resources);
    for (std::size_t i = 0; i < resources; ++i) within({"budgets", i}, amounts[i], 0, most_amount);
    own.read_sightings(array("sightings", sightings, sighting_count));
    const lod::Allocation made =
        own.trader.trade(own.sightings, within("elapsed_s", elapsed_s, 0, LOD_MOST_RATE), amounts, *own.allocator);
    if (usage != nullptr) std::copy_n(made.usage.begin(), resources, usage);
    if (trade != nullptr)
      *trade = {static_cast<std::uint32_t>(made.feasibility), made.broke_dwell, made.risk, made.lower_bound};
  });
}

lod_status lod_trader_changed(lod_handle trader, uint32_t* items, uint32_t capacity, uint32_t* count) {
  return with<Trader>(__func__, trader, [&](Trader& own) { write_list(own.trader.changed(), items, capacity, count); });
}

lod_status lod_trader_levels(lod_handle trader, uint32_t feature, const uint32_t* entities, uint32_t count,
                             uint32_t* levels) {
  return with<Trader>(__func__, trader, [&](Trader& own) {
    within<std::size_t>("feature", feature, 0, own.features - 1);
    std::ranges::transform(own.present(entities, count), array("levels", levels, count).begin(),
                           [&](std::uint32_t entity) { return own.trader.level(entity, feature); });
  });
}

lod_status lod_time_budget_create(double budget_ms, double ms_per_unit, double tolerance, lod_handle* created) {
  return create(__func__, created, [&] {
    return std::make_shared<Budget>(lod::TimeBudget(within("budget_ms", budget_ms, 0, most_ms),
                                                    {.ms_per_unit = within("ms_per_unit", ms_per_unit, 1e-15, most_ms),
                                                     .tolerance = within("tolerance", tolerance, 0, 100)}));
  });
}

lod_status lod_time_budget_set(lod_handle budget, double budget_ms) {
  return with<Budget>(__func__, budget,
                      [&](Budget& own) { own.budget.set_budget_ms(within("budget_ms", budget_ms, 0, most_ms)); });
}

lod_status lod_time_budget_units(lod_handle budget, int64_t* units) {
  return with<Budget>(__func__, budget, [&](Budget& own) { required("units", units) = own.budget.units(); });
}

lod_status lod_time_budget_report(lod_handle budget, int64_t units, double work_ms, double overhead_ms) {
  return with<Budget>(__func__, budget, [&](Budget& own) {
    own.budget.report({.units = within("units", units, 0, most_amount),
                       .work_ms = within("work_ms", work_ms, 0, most_ms),
                       .overhead_ms = within("overhead_ms", overhead_ms, 0, most_ms)});
  });
}
