// The frame loop. The frame at time 0 builds the index, and is checked but not counted.
#include "core/support/hash.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/common/record_tables.hpp"
#include "scenarios/common/steps.hpp"
#include "scenarios/interest/meter.hpp"

namespace lodbench::interest {
namespace {

class InterestSimulation final : public Simulation {
 public:
  InterestSimulation(const Scene& scene, std::string_view method, Seed seed)
      : scene_(scene), method_(method), stage_(scene, seed) {
    begin();
  }

  void skip_metrics() override {
    if (!table_) meter_.reset();
  }

  void keep_records(std::string_view /*table*/) override {
    table_ = empty_table(queries_table());
    // A standing query reports only changes, so a new meter must hear the first frame.
    if (!meter_) begin();
  }
  [[nodiscard]] RecordTable records(std::string_view /*table*/) const override {
    return table_.value_or(RecordTable());
  }

  void advance_to(double time_s, const ParallelFor& /*parallel_for*/) override {
    for (const auto last = whole_steps(time_s, scene_.frame_s); frame_ < last;) {
      ++frame_;
      stage_.next_frame();
      answer();
    }
  }

  [[nodiscard]] Record metrics() const override {
    const auto ratio = [](auto sum, auto count) {
      return count > 0 ? static_cast<double>(sum) / static_cast<double>(count) : 0;
    };
    const std::uint64_t frames = frame_ - scene_.warmup_frames;
    Record metrics = meter_->metrics();
    metrics.append("comparisons_per_query", ratio(work_.comparisons, frames * stage_.queries().size()));
    metrics.append(
        "comparisons_per_result",
        ratio(work_.comparisons, std::max(meter_->results(), static_cast<double>(frames * stage_.queries().size()))));
    metrics.append("servers_contacted", ratio(work_.servers_contacted, frames * scene_.servers));
    metrics.append("global_tree_objects", ratio(work_.global_objects, frames * scene_.servers));
    metrics.append("aggregation_efficiency",
                   1 - ratio(work_.remote_objects - work_.wanted_remote_objects, work_.remote_objects));
    metrics.append("position_updates", work_.position_updates);
    metrics.append("migrations", work_.migrations);
    metrics.append("messages", work_.messages);
    metrics.append("bytes", work_.bytes);
    return metrics;
  }

  /// A timed run keeps no answers, so the work that found them stands for them.
  [[nodiscard]] std::uint64_t state_hash() const override {
    Hash hash;
    for (const lod::Ball& ball : stage_.balls()) hash.add(ball.center.x, ball.center.y, ball.center.z, ball.radius);
    for (const lod::InterestQuery& query : stage_.queries()) hash.add(query.low.x, query.low.y, query.low.z);
    return hash.add(work_.comparisons, work_.position_updates, work_.messages, work_.bytes).value();
  }

  [[nodiscard]] Record frame() const override {
    std::vector<bool> is_wanted(stage_.balls().size());
    for (std::uint32_t querier = 0; meter_ && querier < stage_.queries().size(); ++querier) {
      for (const std::uint32_t object : meter_->sorted_results(querier)) is_wanted[object] = true;
    }
    List entities;
    for (std::uint32_t object = 0; object < stage_.balls().size(); ++object) {
      const lod::Ball& ball = stage_.balls()[object];
      if (stage_.exists(object))
        entities.emplace_back(Record{{"id", object},
                                     {"position", position_of(ball.center)},
                                     {"radius", decimal_of(ball.radius)},
                                     {"detail", is_wanted[object] ? 0 : 1}});
    }
    List queries;
    for (std::uint32_t querier = 0; meter_ && querier < stage_.queries().size(); ++querier) {
      queries.emplace_back(Record{{"position", position_of(stage_.queries()[querier].low)},
                                  {"results", to_list(meter_->sorted_results(querier))},
                                  {"additions", to_list(meter_->last_changes(querier).additions)},
                                  {"removals", to_list(meter_->last_changes(querier).removals)}});
    }
    Record frame;
    frame.append("entities", std::move(entities));
    frame.append("queries", std::move(queries));
    return frame;
  }

  [[nodiscard]] Scenery scenery() const override { return {.detail_names = {"sent to a querier", "not sent"}}; }

 private:
  [[nodiscard]] List position_of(lod::Float3 point) const {
    const Origin origin = scene_.origin();
    return {origin[0] + decimal_of(point.x), origin[1] + decimal_of(point.y), origin[2] + decimal_of(point.z)};
  }

  void begin() {
    answerer_.reset();
    answerer_ = make_answerer(method_, scene_, stage_);
    meter_.emplace(stage_, method_ == "cuts" ? scene_.hysteresis : 0);
    answer();
  }

  void answer() {
    const bool is_measured = frame_ > scene_.warmup_frames;
    if (meter_) meter_->begin_frame(is_measured);
    answerer_->answer(stage_, meter_ ? &*meter_ : nullptr, work_);
    if (!is_measured) work_ = {};
    if (is_measured && table_ && meter_) add_queries(*table_, *meter_);
  }

  void add_queries(RecordTable& table, const Meter& meter) const {
    for (std::uint32_t querier = 0; querier < stage_.queries().size(); ++querier) {
      const lod::InterestChanges& changes = meter.last_changes(querier);
      add_row(table, {static_cast<double>(querier), static_cast<double>(frame_) * scene_.frame_s,
                      static_cast<double>(meter.result_count(querier)), static_cast<double>(changes.additions.size()),
                      static_cast<double>(changes.removals.size()), meter.last_wrong(querier)});
    }
  }

  const Scene& scene_;
  std::string method_;
  Stage stage_;
  std::unique_ptr<Answerer> answerer_;
  std::optional<Meter> meter_;
  std::uint64_t frame_ = 0;
  Work work_;
  std::optional<RecordTable> table_;
};

}  // namespace

TableInfo queries_table() {
  return {"queries",
          "A querier's answer in a measured frame",
          {{"querier", "Its place among the queries of a trace"},
           {"clock_s", "The time of the frame, from the start of the warm-up"},
           {"results", "The objects that it has"},
           {"additions", "Those that it did not have in the frame before"},
           {"removals", "Those that it had then, and has no more"},
           {"wrong", "Objects missing or extra against brute force"}}};
}

std::unique_ptr<Simulation> start_simulation(const Scene& scene, std::string_view method, Seed seed) {
  return std::make_unique<InterestSimulation>(scene, method, seed);
}

}  // namespace lodbench::interest
