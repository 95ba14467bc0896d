// A game loop that uses the algorithms alone. 200 people cross a square, and the LOD Trader chooses which of them can
// afford to steer in every frame. The others steer in every fourth, and coast in between. The budget is in
// milliseconds, and pays for the choosing too. As it follows this machine's clock, no two runs are quite alike.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <lodbench/crowd.hpp>
#include <lodbench/time_budget.hpp>
#include <lodbench/trader.hpp>

namespace lod = lodbench::lod;

namespace {

double now_ms() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

int main() {
  constexpr std::uint32_t people = 200;
  constexpr float frame_s = 1.0F / 30;
  constexpr double budget_ms = 0.05;

  // One feature with two levels, each with its audacity and its cost. Only the ratio of the costs has to be right.
  const lod::DetailMenu menu({.features = {{{{0, 0, 0}, {4}}, {{1, 0, 0.5F}, {1}}}}});
  const auto allocator = lod::make_price_allocator(menu);
  lod::Trader trader(menu, {.min_dwell_s = 0.5F});
  lod::TimeBudget time_budget(budget_ms);
  lod::Crowd crowd;
  lod::CellGrid grid({.origin = {-40, -40}, .cell_size = 10, .columns = 8, .rows = 8}, people);
  lod::Lookout lookout;
  const std::array viewers{lod::Viewer{.position = {-35, 0}}};

  std::vector<lod::AgentId> agents(people);
  std::vector<lod::Float3> positions(people);
  for (std::uint32_t i = 0; i < people; ++i) {
    const float angle = 6.2832F * static_cast<float>(i) / people;
    const lod::Float3 start{30 * std::cos(angle), 30 * std::sin(angle)};
    agents[i] = crowd.add({start}, {.radius = 0.3F, .horizon_s = 2, .neighbor_distance = 4}).value_or(lod::AgentId());
    crowd.set_goal(agents[i], -1 * start, 0.5F);
    trader.set(i, std::array{1U});
  }

  std::size_t arrived = 0;
  std::uint32_t frame = 0;
  double spent_ms = 0;
  for (; frame < 9000 && arrived < people; ++frame) {
    const double start_ms = now_ms();
    for (std::uint32_t i = 0; i < people; ++i) {
      positions[i] = crowd.state(agents[i]).position;
      grid.assign(i, grid.layout().under(positions[i].xy(), 0));
    }
    // If not even the lowest levels fit, the trade says so in its `feasibility`, and everyone is at those.
    const std::array budgets{time_budget.units()};
    const lod::Allocation trade = trader.trade(lookout.look(viewers, grid, positions), frame_s, budgets, *allocator);
    const double traded_ms = now_ms();

    for (std::uint32_t i = 0; i < people; ++i) {
      const std::uint32_t period = trader.level(i, 0) == 0 ? 1 : 4;
      if ((frame + i) % period == 0) crowd.wake(agents[i], static_cast<float>(period) * frame_s);
    }
    crowd.step_woken(frame_s);
    arrived += crowd.arrivals().size();

    const double end_ms = now_ms();
    time_budget.report({.units = trade.usage[0], .work_ms = end_ms - traded_ms, .overhead_ms = traded_ms - start_ms});
    spent_ms += end_ms - start_ms;
  }
  std::printf("%zu of %u arrived. A frame took %.3f ms on average, of a budget of %.3f ms\n", arrived, people,
              spent_ms / frame, budget_ms);
  return arrived == people ? 0 : 1;
}
