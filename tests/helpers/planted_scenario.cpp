#include "tests/helpers/planted_scenario.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/support/random.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench {
namespace {

constexpr std::array<const char*, 5> planted_axes{"a", "b", "c", "d", "e"};

std::array<double, 5> planted_point(const Record& params) {
  std::array<double, 5> point{};
  auto key = static_cast<Seed>(params["place"].number());
  for (std::uint32_t axis = 0; axis < point.size(); ++axis) {
    point.at(axis) = params[planted_axes.at(axis)].number();
    key = random_bits(key, axis, 1, static_cast<std::uint64_t>(1e9 * point.at(axis)));
  }
  for (std::uint32_t axis = 0; axis < point.size() && params["scrambled"].boolean(); ++axis)
    point.at(axis) = to_unit_interval(random_bits(key, axis, 2, 0));
  return point;
}

/// NaN stands for a crash.
double planted_error(const Record& params) {
  const std::array<double, 5> point = planted_point(params);
  const auto matter = static_cast<std::uint32_t>(params["matter"].number());
  const double half_side = std::pow(0.01, 1.0 / matter) / 2;
  double distance = 0;
  double from_corner = 0;
  for (std::uint32_t axis = 0; axis < matter; ++axis) {
    // The fault stays clear of 0, which is each parameter's default.
    const double share = to_unit_interval(random_bits(static_cast<Seed>(params["place"].number()), axis, 0, 0));
    const double middle = 0.05 + half_side + share * (0.95 - 2 * half_side);
    distance = std::max(distance, std::abs(point.at(axis) - middle));
    from_corner += axis == 0 || share > 0.5 ? 1 - point.at(axis) : point.at(axis);
  }
  const std::string& shape = params["shape"].text();
  const bool is_inside = distance < half_side;
  if (params["weather"].text() == "snow" || (shape == "cliff" && is_inside)) return 0.15;
  if (shape == "peak") return is_inside ? 0.15 - 0.1 * distance / half_side : 0.05 * (1 - distance) / (1 - half_side);
  if (shape == "corner") {
    const double edge = std::pow(0.01 * std::tgamma(matter + 1), 1.0 / matter);
    return from_corner < edge ? 0.15 - 0.1 * from_corner / edge : 0.05 * (matter - from_corner) / (matter - edge);
  }
  if (shape == "crash" && is_inside) return std::nan("");
  return shape == "margin" ? 0.05 : 0;
}

class PlantedSimulation final : public Simulation {
 public:
  explicit PlantedSimulation(double score) : score_(score) {}
  void advance_to(double /*time_s*/, const ParallelFor& /*parallel_for*/) override {
    if (std::isnan(score_)) throw std::runtime_error("the planted crash");
  }
  [[nodiscard]] Record metrics() const override { return {{"score", score_}}; }
  [[nodiscard]] std::uint64_t state_hash() const override { return 0; }
  [[nodiscard]] Record frame() const override { return {}; }

 private:
  double score_;
};

class PlantedWorld final : public World {
 public:
  explicit PlantedWorld(const Record& params) : error_(planted_error(params)), noise_(params["noise"].number()) {}
  [[nodiscard]] Timeline timeline() const override { return {.step_s = 1, .duration_s = 1, .shortest_slice_s = 1}; }
  [[nodiscard]] std::unique_ptr<Simulation> start(std::string_view method, Seed seed) const override {
    const double full = 100 + 5 * normal_draw(seed, 0);
    return std::make_unique<PlantedSimulation>(method == "full" ? full
                                                                : full * (1 + error_) + noise_ * normal_draw(seed, 1));
  }

 private:
  double error_;
  double noise_;
};

class Planted final : public Scenario {
 public:
  [[nodiscard]] ScenarioInfo info() const override {
    ScenarioInfo info{
        .name = "planted",
        .summary = "For tests",
        .parameters = {Parameter::choice("shape", "Of the fault",
                                         {"none", "cliff", "peak", "corner", "margin", "crash"})
                           .with_default("none"),
                       Parameter::choice("weather", "A choice", {"dry", "rain", "snow", "fog"}).with_default("dry"),
                       Parameter::integer("place", "A seed for the fault").with_default(0),
                       Parameter::integer("matter", "How many parameters").between(1, 5).with_default(5),
                       Parameter::boolean("scrambled", "For a random search").with_default(false),
                       Parameter::number("noise", "It is refused below 0").with_default(1)},
        .methods = {{"full", "The reference"}, {"cheap", "The candidate"}},
        .metrics = {{"score", "The score"}},
        .default_variants = {"full", "cheap"},
        .default_gates = {Record{{"type", "equivalent"}, {"metric", "score"}, {"rel", 0.05}}}};
    for (const char* axis : planted_axes)
      info.parameters.push_back(Parameter::number(axis, "An axis").between(0, 1).with_default(0));
    return info;
  }

  [[nodiscard]] std::unique_ptr<World> prepare(const Record& params, SharedInputs& /*shared*/,
                                               Problems& problems) const override {
    if (params["noise"].number() >= 0) return std::make_unique<PlantedWorld>(params);
    problems.add("noise", "it is negative");
    return nullptr;
  }
};

}  // namespace

std::shared_ptr<const Scenario> planted_scenario() {
  return std::make_shared<Planted>();
}

}  // namespace lodbench
