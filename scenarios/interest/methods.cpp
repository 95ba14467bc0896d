#include "scenarios/interest/methods.hpp"

#include "scenarios/interest/distributed/cluster.hpp"

namespace lodbench::interest {
namespace {

class OneOff final : public Answerer {
 public:
  /// With a range, every object counts as that large, and a query asks for those that contain it.
  explicit OneOff(std::unique_ptr<lod::InterestIndex> index, std::optional<float> range = {})
      : index_(std::move(index)), range_(range) {}

  void set(std::uint32_t object, const lod::Ball& ball) {
    index_->set(object, {ball.center, range_.value_or(ball.radius)});
  }
  void remove(std::uint32_t object) { index_->remove(object); }

  void answer(const Stage& stage, Listener* listener, Work& work) override {
    stage.edit(*this);
    index_->commit();
    for (std::uint32_t querier = 0; querier < stage.queries().size(); ++querier) {
      lod::InterestQuery query = stage.queries()[querier];
      if (range_) query.least_ratio_sq = 1;
      found_.clear();
      work.comparisons += index_->find(query, found_);
      if (listener != nullptr) listener->hear_results(querier, found_);
    }
  }

 private:
  std::unique_ptr<lod::InterestIndex> index_;
  std::optional<float> range_;
  std::vector<std::uint32_t> found_;
};

class Standing final : public Answerer {
 public:
  explicit Standing(const Scene& scene) : index_({.branching = scene.tree.branching, .hysteresis = scene.hysteresis}) {}

  void answer(const Stage& stage, Listener* listener, Work& work) override {
    const auto queriers = static_cast<std::uint32_t>(stage.queries().size());
    stage.edit(index_);
    for (std::uint32_t querier = 0; querier < queriers; ++querier) index_.set_query(querier, stage.queries()[querier]);
    work.comparisons += index_.update();
    for (std::uint32_t querier = 0; listener != nullptr && querier < queriers; ++querier)
      listener->hear_changes(querier, index_.changes(querier));
  }

 private:
  lod::StandingInterest index_;
};

/// The range within which the queriers start with as many objects as their solid angles give them.
float range_for_equal_count(const Stage& stage) {
  constexpr std::size_t most_pairs = 10'000'000;
  std::vector<float> distances_sq;
  std::size_t wanted = 0;
  for (const lod::InterestQuery& query : stage.queries()) {
    for (const lod::Ball& ball : stage.balls()) {
      distances_sq.push_back(query.distance_sq(bounds_of(ball)));
      wanted += query.accepts(bounds_of(ball)) ? 1U : 0U;
    }
    if (distances_sq.size() >= most_pairs) break;
  }
  if (wanted == 0) return 0;
  std::ranges::nth_element(distances_sq, distances_sq.begin() + static_cast<std::ptrdiff_t>(wanted - 1));
  return std::sqrt(distances_sq[wanted - 1]) * 1.000001F;
}

}  // namespace

std::unique_ptr<Answerer> make_answerer(std::string_view method, const Scene& scene, const Stage& stage) {
  if (method == "cuts") return std::make_unique<Standing>(scene);
  if (method == "distributed") return make_cluster(scene);
  if (method == "brute_force") return std::make_unique<OneOff>(lod::make_brute_force_index());
  if (method == "size_classes") return std::make_unique<OneOff>(lod::make_size_class_index());
  if (method == "distance")
    return std::make_unique<OneOff>(lod::make_size_class_index(),
                                    scene.distance_range ? *scene.distance_range : range_for_equal_count(stage));
  lod::TreeOptions options = scene.tree;
  options.tracks_largest = method == "bvh++";
  return std::make_unique<OneOff>(lod::make_tree_index(options));
}

}  // namespace lodbench::interest
