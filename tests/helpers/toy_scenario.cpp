#include "tests/helpers/toy_scenario.hpp"

#include <cmath>
#include <numbers>
#include <stdexcept>

#include "core/support/random.hpp"

namespace lodbench {
namespace {

class ToySimulation final : public Simulation {
 public:
  ToySimulation(const Record& params, std::string_view method, Seed seed)
      : params_(params), method_(method), seed_(seed) {}

  void advance_to(double time_s, const ParallelFor& /*parallel_for*/) override {
    if (has_fault("throw_on")) throw std::runtime_error("the toy broke");
    if (params_["log"].boolean()) toy_log().advances.emplace_back(method_, time_s);
    time_s_ = time_s;
  }

  [[nodiscard]] Record metrics() const override {
    double score = 100 + params_["shared_noise"].number() * normal_draw(seed_, 0);
    if (method_ == "cheap") score += 100 * params_["bias"].number() + params_["noise"].number() * normal_draw(seed_, 1);
    return {{"score", has_fault("nan_on") ? std::nan("") : score},
            {"stuck", has_fault("stuck_on") ? 1 : 0},
            {"work", params_["work"]}};
  }

  [[nodiscard]] std::uint64_t state_hash() const override {
    return seed_ + (skips_metrics_ && has_fault("cheat_on") ? 1 : 0);
  }
  void skip_metrics() override { skips_metrics_ = true; }
  [[nodiscard]] RecordTable records(std::string_view /*table*/) const override {
    RecordTable table{{{"zone", {}, {"north", "harbour", "south", "west"}}, {"at_s"}, {"time_s"}}};
    for (std::uint32_t row = 0; row < 40; ++row) {
      const bool is_wrong = method_ == "cheap" && row % 4 == 1;
      table.columns[0].values.push_back(row % 4);
      table.columns[1].values.push_back(row);
      table.columns[2].values.push_back((100 + normal_draw(seed_, method_ == "cheap" ? 2 : 3, row)) *
                                        (1 + (is_wrong ? params_["harbour_bias"].number() : 0)));
    }
    return table;
  }
  [[nodiscard]] Record frame() const override {
    return {{"entities", List{Record{{"id", 0}, {"position", List{time_s_, seed_}}}}}};
  }

 private:
  [[nodiscard]] bool has_fault(const char* name) const { return method_ == "cheap" && params_[name] == Value(seed_); }

  const Record& params_;
  std::string method_;
  Seed seed_;
  double time_s_ = 0;
  bool skips_metrics_ = false;
};

class ToyWorld final : public World {
 public:
  explicit ToyWorld(Record params) : params_(std::move(params)) {}
  [[nodiscard]] Timeline timeline() const override {
    return {.step_s = 0.1, .warmup_s = 1, .duration_s = 4, .shortest_slice_s = 0.1};
  }
  [[nodiscard]] Record facts() const override { return {{"limits", params_["limits"]}}; }
  [[nodiscard]] std::unique_ptr<Simulation> start(std::string_view method, Seed seed) const override {
    return std::make_unique<ToySimulation>(params_, method, seed);
  }

 private:
  Record params_;
};

class Toy final : public Scenario {
 public:
  [[nodiscard]] ScenarioInfo info() const override {
    const auto number = [](const char* name, double usual) {
      return Parameter(Parameter::number(name, "A number").with_default(usual));
    };
    return {
        .name = "toy",
        .summary = "For tests",
        .parameters = {number("bias", 0), number("noise", 1), number("shared_noise", 10), number("work", 50),
                       number("harbour_bias", 0), Parameter::integer("throw_on", "A seed"),
                       Parameter::integer("nan_on", "A seed"), Parameter::integer("stuck_on", "A seed"),
                       Parameter::integer("cheat_on", "A seed"), Parameter::boolean("log", "Log").with_default(false),
                       Parameter::path("file", "A file"),
                       Parameter::record("limits", "A record",
                                         {number("a", 1), number("b", 2), number("c", 3), number("d", 4)})
                           .with_default(Record()),
                       Parameter::list("rings", "A list",
                                       Parameter::record(
                                           "ring", "A ring",
                                           {Parameter::integer("agents", "Agents").required(), number("radius", 5)}))},
        .methods = {{"exact", "The reference"}, {"cheap", "The candidate"}},
        .metrics = {{"score", "The score"}, {"stuck", "A flag"}, {"work", "A counter", true}},
        .default_variants = {"exact", "cheap"},
        .default_gates = {Record{{"type", "equivalent"}, {"metric", "score"}, {"rel", 0.05}}},
        .tables = {{"trips", "A row for each trip", {{"zone", "Where"}, {"at_s", "When"}, {"time_s", "How long"}}}}};
  }

  [[nodiscard]] std::unique_ptr<World> prepare(const Record& params, SharedInputs& /*shared*/,
                                               Problems& problems) const override {
    ++toy_log().worlds;
    if (params["noise"].number() >= 0) return std::make_unique<ToyWorld>(params);
    problems.add("noise", "it is negative");
    return nullptr;
  }
};

}  // namespace

std::shared_ptr<const Scenario> toy_scenario() {
  return std::make_shared<Toy>();
}

double normal_draw(std::uint64_t seed, std::uint32_t stream, std::uint64_t counter) {
  const double radius = std::sqrt(-2 * std::log(1 - to_unit_interval(random_bits(seed, stream, 0, counter))));
  return radius * std::cos(2 * std::numbers::pi * to_unit_interval(random_bits(seed, stream, 1, counter)));
}

ToyLog& toy_log() {
  static ToyLog log;
  return log;
}

}  // namespace lodbench
