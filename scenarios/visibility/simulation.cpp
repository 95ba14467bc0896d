// The frame loop: a method's candidates are tested one by one, and the result is checked against every object.
#include <optional>
#include <utility>

#include "core/support/hash.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/common/record_tables.hpp"
#include "scenarios/common/steps.hpp"
#include "scenarios/visibility/finders.hpp"

namespace lodbench::visibility {
namespace {

class VisibilitySimulation final : public Simulation {
 public:
  VisibilitySimulation(const Scene& scene, std::string_view method, Seed seed)
      : scene_(scene),
        viewers_(scene.viewers, {}, seed, scene.duration_s),
        swarm_(scene, seed),
        finder_(make_finder(method, scene, swarm_)),
        oracle_(make_finder("per_object", scene, swarm_)),
        tested_in_(scene.objects) {}

  void skip_metrics() override {
    if (!table_) oracle_.reset();
  }

  void keep_records(std::string_view /*table*/) override {
    table_ = empty_table(frames_table());
    if (!oracle_) oracle_ = make_finder("per_object", scene_, swarm_);
  }
  [[nodiscard]] RecordTable records(std::string_view /*table*/) const override {
    return table_.value_or(RecordTable());
  }

  void advance_to(double time_s, const ParallelFor& /*parallel_for*/) override {
    for (const auto last = whole_steps<std::uint32_t>(time_s, scene_.frame_s); frame_ < last;) {
      viewers_.move_to(++frame_ * scene_.frame_s);
      candidates_.clear();
      visible_.clear();
      const std::uint64_t touched_before = work_.objects_touched;
      finder_->find(frame_, viewers_.all(), candidates_, work_);
      const std::uint64_t tested = test_candidates();
      tested_ += tested;
      seen_ += visible_.size();
      if (!oracle_) continue;
      const std::uint64_t missed = count_the_missed();
      missed_ += missed;
      if (!table_) continue;
      add_row(*table_, {frame_ * scene_.frame_s, static_cast<double>(visible_.size()), static_cast<double>(missed),
                        static_cast<double>(tested), static_cast<double>(work_.objects_touched - touched_before)});
    }
  }

  [[nodiscard]] Record metrics() const override {
    const double frames = std::max(frame_, 1U);
    return {{"visible_mean", static_cast<double>(seen_) / frames},
            {"missed", missed_},
            {"candidates", tested_},
            {"objects_touched", work_.objects_touched},
            {"cell_changes", work_.cell_changes},
            {"events", work_.events},
            {"early_events", work_.early_events}};
  }

  [[nodiscard]] std::uint64_t state_hash() const override {
    Hash hash;
    for (const std::uint32_t object : sorted_visible()) hash.add(object);
    return hash.add(seen_).value();
  }

  [[nodiscard]] Record frame() const override {
    const std::vector<std::uint32_t> visible = sorted_visible();
    List entities;
    entities.reserve(swarm_.size());
    for (std::uint32_t object = 0; object < swarm_.size(); ++object) {
      entities.emplace_back(Record{{"id", object},
                                   {"position", point_value(lod::on_ground(swarm_.position(object, frame_)), false)},
                                   {"radius", decimal_of(swarm_.radius(object))},
                                   {"in_view", std::ranges::binary_search(visible, object)},
                                   {"detail", std::ranges::binary_search(visible, object) ? 0 : 1}});
    }
    Record frame;
    frame.append("entities", std::move(entities));
    frame.append("viewers", viewers_.frame(false));
    return frame;
  }

  [[nodiscard]] Scenery scenery() const override { return {.detail_names = {"found in view", "not found"}}; }

 private:
  /// Adds those that are visible, unless they have been tested in this frame. Returns the number tested.
  std::uint64_t test_candidates() {
    std::uint64_t tested = 0;
    for (const std::uint32_t object : candidates_) {
      if (std::exchange(tested_in_[object], frame_) == frame_) continue;
      ++tested;
      const lod::Subject subject{lod::on_ground(swarm_.position(object, frame_)), {}, swarm_.radius(object)};
      const auto sees = [&subject](const lod::Viewer& viewer) {
        return sight_of(viewer, subject) == lod::Sight::visible;
      };
      if (std::ranges::any_of(viewers_.all(), sees)) visible_.push_back(object);
    }
    return tested;
  }

  std::uint64_t count_the_missed() {
    const std::size_t found = visible_.size();
    Work uncounted;
    candidates_.clear();
    oracle_->find(frame_, viewers_.all(), candidates_, uncounted);
    test_candidates();
    const std::size_t missed = visible_.size() - found;
    visible_.resize(found);
    return missed;
  }

  [[nodiscard]] std::vector<std::uint32_t> sorted_visible() const {
    std::vector<std::uint32_t> sorted = visible_;
    std::ranges::sort(sorted);
    return sorted;
  }

  const Scene& scene_;
  Viewers viewers_;
  Swarm swarm_;
  std::unique_ptr<Finder> finder_;
  std::unique_ptr<Finder> oracle_;
  std::uint32_t frame_ = 0;
  std::vector<std::uint32_t> tested_in_;
  std::vector<std::uint32_t> candidates_;
  std::vector<std::uint32_t> visible_;
  std::uint64_t tested_ = 0;
  std::uint64_t seen_ = 0;
  std::uint64_t missed_ = 0;
  Work work_;
  std::optional<RecordTable> table_;
};

}  // namespace

TableInfo frames_table() {
  return {"frames",
          "A frame",
          {{"clock_s", "Its time"},
           {"visible", "Objects found visible"},
           {"missed", "Visible objects that were not found"},
           {"candidates", "Objects tested exactly against the view"},
           {"objects_touched", "Objects whose place was worked out to find those"}}};
}

std::unique_ptr<Simulation> start_simulation(const Scene& scene, std::string_view method, Seed seed) {
  return std::make_unique<VisibilitySimulation>(scene, method, seed);
}

}  // namespace lodbench::visibility
