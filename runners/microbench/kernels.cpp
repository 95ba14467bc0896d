// The kernels of lodbench::lod, each beside its plain twin or its slower form where it has one.
#include <benchmark/benchmark.h>

#include "core/support/random.hpp"
#include "lodbench/crowd.hpp"
#include "lodbench/standing_interest.hpp"
#include "lodbench/trader.hpp"
#include "lodbench/waypoints.hpp"

namespace lodbench::lod {
namespace {

constexpr std::uint32_t count = 10'000;
constexpr float side_m = 400;

float draw(std::uint32_t entity, std::uint32_t purpose) {
  return static_cast<float>(to_unit_interval(random_bits(1, entity, purpose, 0)));
}

Float3 place(std::uint32_t entity) {
  return {side_m * draw(entity, 0), side_m * draw(entity, 1), 0};
}

ObstacleMap blocks() {
  std::vector<Obstacle> squares(900);
  for (std::uint32_t i = 0; i < squares.size(); ++i) {
    const Float2 low = place(count + i).xy();
    squares[i].points = {low, low + Float2{3, 0}, low + Float2{3, 3}, low + Float2{0, 3}};
  }
  return ObstacleMap(squares);
}

template <typename Work>
void repeat(benchmark::State& state, std::uint32_t items, const Work& work) {
  for (std::uint32_t turn = 0; state.KeepRunning(); ++turn) benchmark::DoNotOptimize(work(turn));
  state.SetItemsProcessed(state.iterations() * items);
}

/// The argument says whether it uses SIMD.
void crowd_step(benchmark::State& state, Avoidance avoidance, bool has_walls) {
  const ObstacleMap map = has_walls ? blocks() : ObstacleMap();
  Crowd crowd({.avoidance = avoidance, .obstacles = &map, .uses_simd = state.range(0) != 0});
  for (std::uint32_t i = 0; i < count; ++i)
    crowd.set_goal(crowd.add({place(i)}, {.radius = 0.4F}).value_or(AgentId()), place(i + count), 1);
  repeat(state, count, [&](std::uint32_t /*turn*/) { return crowd.step(0.02F); });
}

void line_of_sight(benchmark::State& state) {
  const ObstacleMap map = blocks();
  repeat(state, 1, [&](std::uint32_t turn) {
    return map.first_in_the_way(place(turn).xy(), place(turn).xy() + 0.1F * place(turn + 1).xy());
  });
}

void route(benchmark::State& state) {
  const ObstacleMap map = blocks();
  WaypointGraph graph(map);
  Route way;
  repeat(state, 1, [&](std::uint32_t turn) {
    way.goal = place(turn).xy() + 0.1F * place(turn + 1).xy();
    return map.obstacle_at(way.goal) || graph.plan(place(turn).xy(), 0.3F, way);
  });
}

void update_rates(benchmark::State& state) {
  UpdateSchedule schedule({});
  for (std::uint32_t entity = 0; entity < count; ++entity) schedule.add(entity);
  const std::array viewers{Viewer{.position = place(0)}};
  repeat(state, count, [&](std::uint32_t /*turn*/) {
    const auto due = schedule.begin_frame(0.02);
    for (const std::uint32_t entity : due) schedule.review(entity, viewers, {place(entity), {}, 0.4F}, draw(entity, 2));
    return due.size();
  });
}

void cell_events(benchmark::State& state) {
  CellTracker tracker({{}, 20, 20, 20}, count, 0.02F);
  const auto update = [&tracker](std::uint32_t object) {
    tracker.update(object, {place(object).xy(), 0.5F, {1, 1}, 0.1F});
  };
  for (std::uint32_t object = 0; object < count; ++object) update(object);
  repeat(state, count, [&](std::uint32_t /*turn*/) {
    const auto due = tracker.begin_frame();
    std::ranges::for_each(due, update);
    return due.size();
  });
}

void solid_angle_query(benchmark::State& state, const std::shared_ptr<InterestIndex>& index) {
  for (std::uint32_t i = 0; i < count; ++i) index->set(i, {place(i), 0.5F / (0.02F + draw(i, 2))});
  index->commit();
  std::vector<std::uint32_t> found;
  repeat(state, 1, [&](std::uint32_t turn) {
    found.clear();
    return index->find(InterestQuery::at(place(turn), 0.0126), found);
  });
}

/// Every object moves a little, so that the index is refitted in most turns, and built anew in some.
void index_upkeep(benchmark::State& state, const std::shared_ptr<InterestIndex>& index) {
  repeat(state, count, [&](std::uint32_t turn) {
    for (std::uint32_t i = 0; i < count; ++i)
      index->set(i, {place(i) + 0.001F * static_cast<float>(turn % 200) * place(i + count), 1});
    index->commit();
    return turn;
  });
}

void standing_query(benchmark::State& state) {
  StandingInterest interest;
  for (std::uint32_t i = 0; i < count; ++i) interest.set(i, {place(i), 1});
  interest.set_query(0, InterestQuery::at(place(0), 0.001));
  repeat(state, 10, [&](std::uint32_t turn) {
    for (std::uint32_t i = 10 * turn; i < 10 * turn + 10; ++i) interest.set(i % count, {place(i), 1});
    interest.update();
    return interest.changes(0).additions.size();
  });
}

void criticality(benchmark::State& state) {
  const ObstacleMap map = blocks();
  CellGrid grid({{}, 10, 40, 40}, count);
  std::vector<Float3> positions(count);
  for (std::uint32_t i = 0; i < count; ++i) grid.assign(i, grid.layout().under((positions[i] = place(i)).xy(), 0));
  Lookout lookout({.occluders = &map});
  Perception perception;
  repeat(state, 1, [&](std::uint32_t /*turn*/) {
    perception.update(lookout.look(std::array{Viewer{.position = {200, 200}}}, grid, positions), 0.03F);
    return perception.active().size();
  });
}

/// A frame in which one entity in 50 has changed.
void allocation(benchmark::State& state, std::unique_ptr<Allocator> (*make)(const DetailMenu&)) {
  DetailPlan plan{.features = {std::vector<DetailTerms>(32)}};
  for (std::uint32_t level = 0; level < 32; ++level)
    plan.features[0][level] = {{draw(level, 3) + 9.0F / static_cast<float>(level + 1), draw(level, 4), 0},
                               {3 * std::int64_t{level}}};
  const DetailMenu menu(plan);
  const std::unique_ptr<Allocator> allocator = make(menu);
  std::vector<Unrealism> weights(500);
  std::vector<Solution> solutions(weights.size());
  repeat(state, 500, [&](std::uint32_t turn) {
    for (std::uint32_t i = turn % 50; i < weights.size(); i += 50)
      weights[i] = {1 / (0.01F + draw(i + turn, 5)), draw(i, 6), 0};
    return allocator->allocate({weights, {}, {10'000}}, solutions).risk;
  });
}

BENCHMARK_CAPTURE(crowd_step, orca, Avoidance::orca, false)->ArgName("simd")->Arg(1)->Arg(0);
BENCHMARK_CAPTURE(crowd_step, orca_among_walls, Avoidance::orca, true)->ArgName("simd")->Arg(1)->Arg(0);
BENCHMARK_CAPTURE(crowd_step, orca_3d, Avoidance::orca_3d, false)->ArgName("simd")->Arg(1)->Arg(0);
BENCHMARK_CAPTURE(crowd_step, hrvo, Avoidance::hrvo, false)->ArgName("simd")->Arg(1)->Arg(0);
BENCHMARK(line_of_sight);
BENCHMARK(route);
BENCHMARK(update_rates);
BENCHMARK(cell_events);
BENCHMARK_CAPTURE(solid_angle_query, brute_force, make_brute_force_index());
BENCHMARK_CAPTURE(solid_angle_query, tree, make_tree_index());
BENCHMARK_CAPTURE(solid_angle_query, size_classes, make_size_class_index());
BENCHMARK_CAPTURE(index_upkeep, tree, make_tree_index());
BENCHMARK_CAPTURE(index_upkeep, size_classes, make_size_class_index());
BENCHMARK(standing_query);
BENCHMARK(criticality);
BENCHMARK_CAPTURE(allocation, basic, [](const DetailMenu& menu) { return make_basic_trader(menu); });
BENCHMARK_CAPTURE(allocation, improved, [](const DetailMenu& menu) { return make_improved_trader(menu); });
BENCHMARK_CAPTURE(allocation, prices, [](const DetailMenu& menu) { return make_price_allocator(menu); });
BENCHMARK_CAPTURE(allocation, prices_scalar,
                  [](const DetailMenu& menu) { return make_price_allocator(menu, {.uses_simd = false}); });

}  // namespace
}  // namespace lodbench::lod
