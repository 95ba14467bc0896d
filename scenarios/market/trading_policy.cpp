#include "scenarios/market/policy.hpp"

namespace lodbench::market {
namespace {

class TradingPolicy final : public Policy {
 public:
  TradingPolicy(const Scene& scene, std::unique_ptr<lod::Allocator> allocator)
      : scene_(scene), trader_(scene.menu, scene.trader), allocator_(std::move(allocator)), lookout_(scene.look) {
    trader_.reserve(scene.entities());
    for (std::uint32_t entity = 0; entity < scene.entities(); ++entity) {
      const std::array levels = absent(entity < scene.people).indices();
      trader_.set(entity, std::span(levels).first(scene.terms.features()));
    }
  }

  void decide(const Situation& now, Decision& decision) override {
    decision.allocation =
        trader_.trade(lookout_.look(now.viewers, now.people.grid(), now.people.positions(), now.people.motions()),
                      now.elapsed_s, now.budgets, *allocator_);
    for (const std::uint32_t entity : trader_.changed())
      decision.changes.push_back({entity, scene_.terms.levels_of(scene_.menu, trader_.solutions(entity))});
  }

  [[nodiscard]] std::span<const std::uint32_t> active() const override { return trader_.perception().active(); }

 private:
  const Scene& scene_;
  lod::Trader trader_;
  std::unique_ptr<lod::Allocator> allocator_;
  lod::Lookout lookout_;
};

}  // namespace

std::unique_ptr<Policy> make_trading_policy(const Scene& scene, std::unique_ptr<lod::Allocator> allocator) {
  return std::make_unique<TradingPolicy>(scene, std::move(allocator));
}

}  // namespace lodbench::market
