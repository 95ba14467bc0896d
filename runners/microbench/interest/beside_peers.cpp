// Solid-angle queries beside nanoflann's k-d tree and Boost.Geometry's R-tree. Each peer gets an index for each
// power-of-two class of radii, is asked for that class's range, and has its candidates filtered by the same predicate.
#include <fmt/format.h>
#include <malloc.h>

#include <boost/geometry/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <map>
#include <nanoflann.hpp>
#include <numbers>

#include "runners/platform/system.hpp"
#include "scenarios/interest/objects.hpp"

namespace lodbench::microbench {
namespace {

using Found = std::vector<std::uint32_t>;
using Find = std::function<void(const lod::InterestQuery&, Found&)>;

/// The scenes are flat, so the peers are spared the third axis.
struct SizeClass {
  std::vector<lod::Ball> balls;
  Found ids;
  float largest = 0;

  [[nodiscard]] float range(const lod::InterestQuery& query) const {
    return 1.00001F * largest / std::sqrt(query.least_ratio_sq);
  }
  void offer(const lod::InterestQuery& query, std::uint32_t member, float distance_sq, Found& found) const {
    if (query.least_ratio_sq * distance_sq <= balls[member].radius * balls[member].radius) found.push_back(ids[member]);
  }

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return balls.size(); }
  [[nodiscard]] float kdtree_get_pt(std::size_t i, std::size_t axis) const {
    return axis == 0 ? balls[i].center.x : balls[i].center.y;
  }
  template <typename Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
};

Find with_nanoflann(const std::vector<SizeClass>& classes) {
  using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, SizeClass>, SizeClass, 2>;
  std::vector<std::shared_ptr<Tree>> trees;
  trees.reserve(classes.size());
  for (const SizeClass& own : classes)
    trees.push_back(std::make_shared<Tree>(2, own, nanoflann::KDTreeSingleIndexAdaptorParams(32)));
  return [&classes, trees, near = std::vector<std::pair<std::uint32_t, float>>()](const lod::InterestQuery& query,
                                                                                  Found& found) mutable {
    const std::array point{query.low.x, query.low.y};
    for (std::size_t i = 0; i < classes.size(); ++i) {
      const float range = classes[i].range(query);
      trees[i]->radiusSearch(point.data(), range * range, near, nanoflann::SearchParams(32, 0, false));
      for (const auto& [member, distance_sq] : near) classes[i].offer(query, member, distance_sq, found);
    }
  };
}

Find with_rtree(const std::vector<SizeClass>& classes) {
  namespace geometry = boost::geometry;
  using Point = geometry::model::point<float, 2, geometry::cs::cartesian>;
  using Entry = std::pair<Point, std::uint32_t>;
  std::vector<geometry::index::rtree<Entry, geometry::index::rstar<16>>> trees;
  trees.reserve(classes.size());
  for (const SizeClass& own : classes) {
    std::vector<Entry> entries;
    entries.reserve(own.balls.size());
    for (const lod::Ball& ball : own.balls) entries.emplace_back(Point(ball.center.x, ball.center.y), entries.size());
    trees.emplace_back(entries);
  }
  return [&classes, trees = std::move(trees)](const lod::InterestQuery& query, Found& found) {
    const lod::Float2 eye = query.low.xy();
    for (std::size_t i = 0; i < classes.size(); ++i) {
      const float range = classes[i].range(query) + 0.01F;
      const auto offer = [&](const Entry& entry) {
        const lod::Float2 offset = lod::Float2{entry.first.get<0>(), entry.first.get<1>()} - eye;
        classes[i].offer(query, entry.second, dot(offset, offset), found);
      };
      const geometry::model::box<Point> box({eye.x - range, eye.y - range}, {eye.x + range, eye.y + range});
      trees[i].query(geometry::index::intersects(box), boost::make_function_output_iterator(offer));
    }
  };
}

std::size_t allocated_bytes() {
  return mallinfo2().uordblks + mallinfo2().hblkhd;
}

/// Returns whether all three found as many objects.
bool race(std::uint32_t count, bool has_heavy_tail) {
  const float side = 1000 * std::sqrt(static_cast<float>(count) / 50'000);
  const interest::ObjectPlan plan{count, {side, side, 0}, has_heavy_tail};
  const auto ball_of = [&plan](std::uint32_t id) { return lod::Ball{plan.place(1, id, 0), plan.radius(1, id, 0)}; };
  const std::size_t before = allocated_bytes();
  const std::unique_ptr<lod::InterestIndex> ours = lod::make_size_class_index();
  for (std::uint32_t id = 0; id < count; ++id) ours->set(id, ball_of(id));
  ours->commit();
  const std::size_t bytes = allocated_bytes() - before;

  std::map<int, SizeClass> by_octave;
  for (std::uint32_t id = 0; id < count; ++id) {
    const lod::Ball ball = ball_of(id);
    SizeClass& own = by_octave[std::ilogb(ball.radius)];
    own.balls.push_back(ball);
    own.ids.push_back(id);
    own.largest = std::max(own.largest, ball.radius);
  }
  std::vector<SizeClass> classes;
  classes.reserve(by_octave.size());
  for (auto& [octave, own] : by_octave) classes.push_back(std::move(own));
  const std::array<Find, 3> finders{
      [&ours](const lod::InterestQuery& query, Found& found) { ours->find(query, found); }, with_nanoflann(classes),
      with_rtree(classes)};

  constexpr std::uint32_t rounds = 12;
  std::vector<lod::InterestQuery> queries(10'000);
  std::array<double, 3> seconds{};
  std::array<std::uint64_t, 3> totals{};
  Found found;
  for (std::uint32_t round = 0; round < rounds; ++round) {
    for (std::uint32_t i = 0; i < queries.size(); ++i)
      queries[i] = lod::InterestQuery::at(plan.place(2, i, round), 4 * std::numbers::pi / 1000);
    for (std::size_t turn = 0; turn < finders.size(); ++turn) {
      const std::size_t which = (round + turn) % finders.size();
      const double start_s = runner::thread_cpu_s();
      for (const lod::InterestQuery& query : queries) {
        found.clear();
        finders[which](query, found);
        totals[which] += found.size();
      }
      seconds[which] += runner::thread_cpu_s() - start_s;
    }
  }
  const double ns = 1e9 / rounds / static_cast<double>(queries.size());
  fmt::print(
      "{:>8} {:<13} size_classes {:5.0f} ns, {} bytes an object; nanoflann {:5.0f} ns ({:.1f}x); rtree {:5.0f} ns "
      "({:.1f}x)\n",
      count, has_heavy_tail ? "heavy-tailed" : "uniform", seconds[0] * ns, bytes / count, seconds[1] * ns,
      seconds[1] / seconds[0], seconds[2] * ns, seconds[2] / seconds[0]);
  return totals[0] == totals[1] && totals[0] == totals[2];
}

}  // namespace
}  // namespace lodbench::microbench

int main() try {
  bool agree = true;
  for (const std::uint32_t count : {50'000U, 5'000'000U}) {
    for (const bool has_heavy_tail : {false, true}) agree &= lodbench::microbench::race(count, has_heavy_tail);
  }
  if (!agree) fmt::print("The indexes found different numbers of objects.\n");
  return agree ? 0 : 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
