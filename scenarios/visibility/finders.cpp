#include "scenarios/visibility/finders.hpp"

namespace lodbench::visibility {
namespace {

class PerObject final : public Finder {
 public:
  explicit PerObject(const Swarm& swarm) : swarm_(swarm) {}

  void find(std::uint32_t frame, std::span<const lod::Viewer> viewers, std::vector<std::uint32_t>& candidates,
            Work& work) override {
    work.objects_touched += swarm_.size();
    for (std::uint32_t first = 0; first < swarm_.size(); first += block_objects) {
      const std::size_t count = std::min(block_objects, swarm_.size() - first);
      const Block block = swarm_.positions(first, count, frame);
      for (const lod::Viewer& viewer : viewers) {
        const lod::Float2 eye = viewer.position.xy();
        const float range = viewer.range() * 1.001F;
        std::array<float, block_objects> beyond;
        unsigned any_in_range = 0;
        for (std::size_t i = 0; i < count; ++i) {
          const lod::Float2 offset = lod::Float2{block.x[i], block.y[i]} - eye;
          beyond[i] = dot(offset, offset) - (range + block.radii[i]) * (range + block.radii[i]);
          any_in_range |= beyond[i] <= 0 ? 1U : 0U;
        }
        for (std::uint32_t i = 0; any_in_range != 0 && i < count; ++i) {
          if (beyond[i] <= 0) candidates.push_back(first + i);
        }
      }
    }
  }

 private:
  const Swarm& swarm_;
};

void add_objects_of_visible_cells(const lod::CellGrid& grid, lod::Viewer viewer, float largest_radius,
                                  std::vector<std::uint32_t>& candidates) {
  // The part of an object that is in the cone may not be the part that is in range.
  viewer.view_range = viewer.fog_range = viewer.range() + 2 * largest_radius;
  const lod::CellLayout& layout = grid.layout();
  const lod::CellRange near = layout.under(viewer.position.xy(), viewer.range());
  for (int row = near.first_row; row <= near.last_row; ++row) {
    for (int column = near.first_column; column <= near.last_column; ++column) {
      const lod::Float2 center = layout.origin + layout.cell_size * lod::Float2{static_cast<float>(column) + 0.5F,
                                                                                static_cast<float>(row) + 0.5F};
      if (sight_of(viewer, {lod::on_ground(center), {}, 0.708F * layout.cell_size}) != lod::Sight::visible) continue;
      const std::span<const std::uint32_t> members = grid.objects_in(column, row);
      candidates.insert(candidates.end(), members.begin(), members.end());
    }
  }
}

class PerCell final : public Finder {
 public:
  PerCell(const Scene& scene, const Swarm& swarm) : scene_(scene), swarm_(swarm), grid_(scene.cells, swarm.size()) {
    associate(0);
  }

  void find(std::uint32_t frame, std::span<const lod::Viewer> viewers, std::vector<std::uint32_t>& candidates,
            Work& work) override {
    work.objects_touched += swarm_.size();
    work.cell_changes += associate(frame);
    for (const lod::Viewer& viewer : viewers)
      add_objects_of_visible_cells(grid_, viewer, scene_.largest_radius, candidates);
  }

 private:
  std::uint64_t associate(std::uint32_t frame) {
    const lod::CellLayout layout = scene_.cells;
    std::uint64_t changes = 0;
    std::array<lod::CellRange, block_objects> cells;
    for (std::uint32_t first = 0; first < swarm_.size(); first += block_objects) {
      const std::size_t count = std::min(block_objects, swarm_.size() - first);
      const Block block = swarm_.positions(first, count, frame);
      for (std::size_t i = 0; i < count; ++i) cells[i] = layout.under({block.x[i], block.y[i]}, block.radii[i]);
      for (std::uint32_t i = 0; i < count; ++i) changes += grid_.assign(first + i, cells[i]) ? 1U : 0U;
    }
    return changes;
  }

  const Scene& scene_;
  const Swarm& swarm_;
  lod::CellGrid grid_;
};

class Events final : public Finder {
 public:
  Events(const Scene& scene, const Swarm& swarm)
      : scene_(scene), swarm_(swarm), tracker_(scene.cells, swarm.size(), static_cast<float>(scene.frame_s)) {
    for (std::uint32_t object = 0; object < swarm.size(); ++object) update(object, 0);
  }

  void find(std::uint32_t frame, std::span<const lod::Viewer> viewers, std::vector<std::uint32_t>& candidates,
            Work& work) override {
    const std::span<const std::uint32_t> due = tracker_.begin_frame();
    work.objects_touched += due.size();
    work.events += due.size();
    for (const std::uint32_t object : due) ++(update(object, frame) ? work.cell_changes : work.early_events);
    for (const lod::Viewer& viewer : viewers)
      add_objects_of_visible_cells(tracker_.grid(), viewer, scene_.largest_radius, candidates);
  }

 private:
  bool update(std::uint32_t object, std::uint32_t frame) {
    lod::MovingSquare motion = swarm_.motion(object, frame);
    if (scene_.predicts_straight) motion.max_acceleration = 0;
    return tracker_.update(object, motion);
  }

  const Scene& scene_;
  const Swarm& swarm_;
  lod::CellTracker tracker_;
};

}  // namespace

std::unique_ptr<Finder> make_finder(std::string_view method, const Scene& scene, const Swarm& swarm) {
  if (method == "per_object") return std::make_unique<PerObject>(swarm);
  if (method == "per_cell") return std::make_unique<PerCell>(scene, swarm);
  return std::make_unique<Events>(scene, swarm);
}

}  // namespace lodbench::visibility
