// A scenario of your own, with lodbench's whole command line: drops from a fountain, slowed by the air. The full model
// takes steps of a millisecond. How long may the cheap one's be before the drops land somewhere else?
#include <algorithm>
#include <bit>
#include <cmath>
#include <lodbench/runner.hpp>
#include <random>

namespace {

using lodbench::List;
using lodbench::Parameter;
using lodbench::Record;

constexpr double full_step_s = 0.001;
constexpr double gravity = 9.81;

struct Drop {
  double x = 0;
  double y = 0;
  double vx = 0;
  double vy = 0;
  bool landed = false;
};

class Spray final : public lodbench::Simulation {
 public:
  // The seed alone decides the drops, so that both methods throw the same ones.
  Spray(std::size_t drops, double drag, double step_s, lodbench::Seed seed)
      : drops_(drops), drag_(drag), step_s_(step_s) {
    std::mt19937_64 chance(seed);
    const auto unit = [&chance] { return static_cast<double>(chance() >> 11U) * 0x1p-53; };
    for (Drop& drop : drops_) drop = {.vx = 1 + 4 * unit(), .vy = 8 + 6 * unit()};
  }

  // Counting whole steps makes the result the same however the runner cuts up the time.
  void advance_to(double time_s, const lodbench::ParallelFor& /*parallel_for*/) override {
    for (; static_cast<double>(steps_ + 1) * step_s_ <= time_s + 1e-9 && !finished(); ++steps_) {
      for (Drop& drop : drops_) {
        if (!drop.landed) step(drop);
      }
    }
  }

  [[nodiscard]] bool finished() const override { return std::ranges::all_of(drops_, &Drop::landed); }

  [[nodiscard]] Record metrics() const override {
    double total_m = 0;
    for (const Drop& drop : drops_) total_m += drop.x;
    return {{"reach_mean_m", total_m / static_cast<double>(drops_.size())}, {"drop_steps", drop_steps_}};
  }

  [[nodiscard]] std::uint64_t state_hash() const override {
    std::uint64_t hash = 0;
    for (const Drop& drop : drops_) hash = 31 * hash + std::bit_cast<std::uint64_t>(drop.x);
    return hash;
  }

  [[nodiscard]] Record frame() const override {
    List entities;
    for (const Drop& drop : drops_)
      entities.emplace_back(Record{{"id", entities.size()}, {"position", List{drop.x, drop.y}}});
    return {{"entities", entities}};
  }

  // A row for each drop lets a gate ask for more than the mean, such as "p95(reach_m)".
  [[nodiscard]] lodbench::RecordTable records(std::string_view /*table*/) const override {
    std::vector<double> reach_m(drops_.size());
    std::ranges::transform(drops_, reach_m.begin(), &Drop::x);
    return {.columns = {{"reach_m", reach_m}}};
  }

 private:
  void step(Drop& drop) {
    const double slowing = drag_ * std::sqrt(drop.vx * drop.vx + drop.vy * drop.vy) * step_s_;
    drop.vx -= slowing * drop.vx;
    drop.vy -= slowing * drop.vy + gravity * step_s_;
    drop.x += drop.vx * step_s_;
    drop.y += drop.vy * step_s_;
    drop.landed = drop.y < 0;
    ++drop_steps_;
  }

  std::vector<Drop> drops_;
  double drag_;
  double step_s_;
  std::uint64_t steps_ = 0;
  std::uint64_t drop_steps_ = 0;
};

class Basin final : public lodbench::World {
 public:
  explicit Basin(Record params) : params_(std::move(params)) {}

  [[nodiscard]] lodbench::Timeline timeline() const override { return {.step_s = full_step_s, .duration_s = 10}; }

  [[nodiscard]] std::unique_ptr<lodbench::Simulation> start(std::string_view method,
                                                            lodbench::Seed seed) const override {
    const double step_s = method == "full" ? full_step_s : params_["step_s"].number();
    return std::make_unique<Spray>(params_["drops"].integer<std::size_t>(), params_["drag"].number(), step_s, seed);
  }

 private:
  Record params_;
};

class Fountain final : public lodbench::Scenario {
 public:
  [[nodiscard]] lodbench::ScenarioInfo info() const override {
    return {
        .name = "fountain",
        .summary = "Drops that fly until they land",
        .parameters =
            {Parameter::integer("drops", "How many drops").between(1, 1e6).with_default(200),
             Parameter::number("drag", "Air resistance").in("1/m").between(0, 0.2).with_default(0.1),
             Parameter::number("step_s", "The step of coarse").in("s").between(full_step_s, 0.25).with_default(0.005)},
        .methods = {{"full", "Steps of a millisecond"}, {"coarse", "Steps of step_s"}},
        .metrics = {{"reach_mean_m", "How far the drops fly"}, {"drop_steps", "Steps taken, over all drops", true}},
        .default_gates = {Record{{"type", "equivalent"}, {"metric", "reach_mean_m"}, {"rel", 0.02}}},
        .tables = {{"drops", "A drop", {{"reach_m", "How far it flew"}}}}};
  }

  [[nodiscard]] std::unique_ptr<lodbench::World> prepare(const Record& params, lodbench::SharedInputs& /*shared*/,
                                                         lodbench::Problems& /*problems*/) const override {
    return std::make_unique<Basin>(params);
  }
};

}  // namespace

int main(int argc, char** argv) {
  return lodbench::runner_main(argc, argv, {std::make_shared<Fountain>()});
}
