// What the scenario declares, and how its parameters become a world.
#include "scenarios/bots/bots.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "scenarios/bots/methods.hpp"
#include "scenarios/common/gates.hpp"
#include "scenarios/common/record_tables.hpp"

namespace lodbench::bots {
namespace {

/// With about so many trips, the calibrated mean is good to a few tenths of a percent.
constexpr double calibration_bots = 20'000;

bool has_delays(std::string_view method) {
  return method == "proxy" || method == "no_hand_over";
}

class BotWorld final : public World {
 public:
  BotWorld(Land land, std::uint32_t calibration_runs) : land_(std::move(land)), calibration_runs_(calibration_runs) {}

  [[nodiscard]] Timeline timeline() const override {
    // Errands come to an end, and viewers pass through thin and thick crowds, so their slices are not alike.
    return {land_.step_s, land_.warmup_ticks * land_.step_s, (land_.end_ticks - land_.warmup_ticks) * land_.step_s,
            land_.errands.empty() && !land_.has_viewers() ? 100 * land_.step_s : 0};
  }
  [[nodiscard]] double memory_bytes(std::string_view /*method*/) const override {
    return 150.0 * land_.bots + 8.0 * land_.map.tiles();
  }
  [[nodiscard]] Record facts() const override {
    return {{"bots", land_.bots},
            {"free_tiles", land_.start_tiles.size()},
            {"density", land_.bots / static_cast<double>(land_.start_tiles.size())},
            {"sites", land_.sites.size()},
            {"calibration_runs", calibration_runs_}};
  }
  [[nodiscard]] std::vector<std::string> notes() const override { return land_.notes; }
  [[nodiscard]] std::vector<std::string> indirect_inputs() const override { return land_.indirect_inputs; }
  [[nodiscard]] std::string why_not_measured(std::string_view metric) const override {
    if (metric.starts_with("view_") || metric == "hand_overs")
      return land_.has_viewers() ? "" : "nobody is looking; set viewers";
    const bool is_of_gathering = metric == "resources" || metric.starts_with("threshold_");
    return is_of_gathering && !land_.errands.empty() ? "bots with orders gather nothing" : "";
  }
  [[nodiscard]] std::string why_not_run(std::string_view method) const override {
    return has_delays(method) && calibration_runs_ == 0 ? "calibration_runs is 0; raise it" : "";
  }
  [[nodiscard]] std::string why_not_recorded(std::string_view /*table*/, std::string_view /*method*/) const override {
    return why_too_many_rows(unhindered_trips(land_),
                             land_.errands.empty() ? "lower bots or duration_s" : "give fewer orders");
  }
  void get_ready(std::string_view method, const ParallelFor& parallel_for) override {
    if (has_delays(method) && !delays_) delays_ = calibrate(land_, calibration_runs_, parallel_for);
  }
  [[nodiscard]] std::unique_ptr<Simulation> start(std::string_view method, Seed seed) const override {
    if (method == "full") return start_full(land_, seed);
    if (has_delays(method) && !delays_) throw std::logic_error("the proxy has not been calibrated");
    const bool hands_over = land_.has_viewers() && method != "no_hand_over";
    return (hands_over ? start_hand_over : start_proxy)(land_, has_delays(method) ? *delays_ : no_delays_, seed);
  }

 private:
  Land land_;
  std::uint32_t calibration_runs_;
  std::optional<Delays> delays_;
  Delays no_delays_;
};

std::vector<Parameter> parameters() {
  std::vector<Parameter> all = land_parameters();
  all.insert(all.end(),
             {Parameter::number("step_s", "The time that a step to the next tile takes")
                  .in("s")
                  .between(0.01, 1e3)
                  .with_default(0.5),
              Parameter::number("work_s", "The time that a bot stays where it has arrived")
                  .in("s")
                  .between(0, 1e5)
                  .with_default(2),
              Parameter::integer("resources_needed",
                                 "The threshold that threshold_time_s waits for; by default two loads a bot")
                  .between(1, 1e15),
              Parameter::number("warmup_s", "Time before measuring starts").in("s").between(0, 1e6).with_default(0),
              Parameter::number("duration_s", "The measured time").in("s").above(0).at_most(1e6).with_default(900),
              Parameter::integer("calibration_runs",
                                 "For proxy: runs of full, on seeds of their own, from which its delays come. By "
                                 "default enough for 20,000 bots, from 2 to 200")
                  .between(0, 1e4)});
  std::ranges::move(view_parameters(), std::back_inserter(all));
  return all;
}

}  // namespace

ScenarioInfo Bots::info() const {
  std::vector<Metric> metrics = ledger_metrics();
  metrics.insert(metrics.end(), {{"bot_steps", "Times that a bot looked for its next step", true},
                                 {"meetings", "Times that another was in its way", true},
                                 {"events", "Events taken from the queue", true},
                                 {"hand_overs", "Times that a bot passed from the proxy to the full model", true}});
  std::ranges::move(view_metrics(), std::back_inserter(metrics));
  return {.name = "bots",
          .summary = "Bots that follow orders across a tile world, and get in each other's way",
          .parameters = parameters(),
          .methods = {{"full", "Bots follow shortest ways tile by tile, and wait for and step round each other"},
                      {"proxy",
                       "Bots jump from site to site, with random delays that are calibrated on other seeds. Near a "
                       "viewer they walk as in full"},
                      {"no_delays", "A control: the same without delays"},
                      {"no_hand_over", "A control: the proxy, whose guesses are shown to the viewers too"}},
          .metrics = std::move(metrics),
          .default_variants = {"full", "proxy"},
          .default_gates = {equivalent("arrival_mean_s", 0.02), equivalent("arrival_p95_s", 0.05), speedup(5)},
          .tables = {trips_table()}};
}

std::unique_ptr<World> Bots::prepare(const Record& params, SharedInputs& /*shared*/, Problems& problems) const {
  const std::size_t earlier = problems.reports();
  Land land = read_land(params, problems);
  land.step_s = params["step_s"].number();
  land.work_ticks = land.ticks_in(params["work_s"].number());
  land.warmup_ticks = land.ticks_in(params["warmup_s"].number());
  land.end_ticks = land.warmup_ticks + land.ticks_in(params["duration_s"].number());
  land.resources_needed =
      static_cast<std::uint64_t>(params["resources_needed"].optional_number().value_or(2.0 * land.bots));
  if (land.end_ticks == land.warmup_ticks) problems.add("duration_s", "this holds no step; raise it");
  add_viewers(params, land, problems);
  if (problems.reports() != earlier) return nullptr;

  const double runs =
      params["calibration_runs"].optional_number().value_or(std::clamp(calibration_bots / land.bots, 2.0, 200.0));
  return std::make_unique<BotWorld>(std::move(land), static_cast<std::uint32_t>(runs));
}

}  // namespace lodbench::bots
