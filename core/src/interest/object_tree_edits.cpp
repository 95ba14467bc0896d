// Insertion, split, deletion and merge, as in the PIntO slides. The split is Guttman's quadratic one (1984).
#include <array>
#include <limits>
#include <utility>

#include "core/src/interest/decay.hpp"
#include "core/src/interest/object_tree.hpp"

namespace lodbench::lod {
namespace {

constexpr std::size_t most_children = 65;

/// That of the enclosing ball, up to a constant. A box's own would be 0 in a flat scene.
double volume_of(const Bounds& bounds) {
  const double radius = 0.5 * length(bounds.high - bounds.low) + bounds.radius;
  return radius * radius * radius;
}

double growth_of(const Bounds& bounds, const Bounds& added) {
  return volume_of(joined(bounds, added)) - volume_of(bounds);
}

/// The two that would waste most volume together.
std::array<std::size_t, 2> seeds_among(std::span<const Bounds> members) {
  assert(members.size() >= 2);
  std::array<std::size_t, 2> seeds{0, 1};
  double most_waste = -std::numeric_limits<double>::infinity();
  for (std::size_t second = 1; second < members.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const double waste = growth_of(members[first], members[second]) - volume_of(members[second]);
      if (waste <= most_waste) continue;
      most_waste = waste;
      seeds = {first, second};
    }
  }
  return seeds;
}

}  // namespace

void ObjectTree::set_group(std::uint32_t object, const Bounds& bounds) {
  assert(bounds.low.x <= bounds.high.x && bounds.low.y <= bounds.high.y && bounds.low.z <= bounds.high.z);
  assert(bounds.radius >= 0);
  if (object >= objects_.size()) objects_.resize(object + std::size_t{1});
  Object& own = objects_[object];
  size_ += own.is_present ? 0U : 1U;
  ++edits_since_build_;
  const BranchId parent = branch_of(object);
  const bool stays = parent != no_branch && is_near(branches_[parent].bounds, bounds.low);
  if (parent != no_branch && !stays) detach(object);
  own = {bounds, stays ? parent : no_branch, true};
  if (stays) {
    refit_upwards(parent);
  } else if (root_ != no_branch || !options_.builds_in_bulk) {
    insert(object);
  }
}

void ObjectTree::remove(std::uint32_t object) {
  if (!contains(object)) return;
  if (objects_[object].parent != no_branch) detach(object);
  objects_[object].is_present = false;
  --size_;
  ++edits_since_build_;
}

void ObjectTree::insert(std::uint32_t object) {
  assert(contains(object) && branch_of(object) == no_branch);
  if (root_ == no_branch) announce_restructuring(root_ = new_branch(true));
  BranchId id = root_;
  while (!branches_[id].holds_objects) {
    id = std::ranges::min(children(id), {},
                          [&](BranchId child) { return growth_of(branches_[child].bounds, objects_[object].bounds); });
  }
  adopt(id, object);
  refit_upwards(id);
  while (branches_[id].count > options_.branching) {
    split(id);
    id = branches_[id].parent;
  }
}

void ObjectTree::split(BranchId id) {
  announce_restructuring(id);
  const std::size_t count = branches_[id].count;
  assert(count == options_.branching + 1 && count <= most_children);
  std::array<std::uint32_t, most_children> members{};
  std::array<Bounds, most_children> member_bounds;
  for (std::size_t i = 0; i < count; ++i) {
    members[i] = children(id)[i];
    member_bounds[i] = bounds_of_child(branches_[id], members[i]);
  }
  const std::array<std::size_t, 2> seeds = seeds_among({member_bounds.data(), count});
  const std::array<BranchId, 2> halves{id, new_branch(branches_[id].holds_objects)};
  std::array<Bounds, 2> bounds{member_bounds[seeds[0]], member_bounds[seeds[1]]};
  branches_[id].count = 0;
  for (std::size_t half = 0; half < 2; ++half) adopt(halves[half], members[seeds[half]]);

  // Neither half may be nearly empty, or objects that come in order along a line would make the tree deep.
  const std::size_t most = count - std::max<std::size_t>(2, count / 3);
  for (std::size_t i = 0; i < count; ++i) {
    if (i == seeds[0] || i == seeds[1]) continue;
    std::size_t half = growth_of(bounds[1], member_bounds[i]) < growth_of(bounds[0], member_bounds[i]) ? 1 : 0;
    if (branches_[halves[half]].count == most) half = 1 - half;
    adopt(halves[half], members[i]);
    bounds[half] = joined(bounds[half], member_bounds[i]);
  }
  for (const BranchId half : halves) refit(half);
  announce_restructuring(halves[1]);

  if (id == root_) {
    announce_restructuring(root_ = new_branch(false));
    adopt(root_, id);
  }
  adopt(branches_[id].parent, halves[1]);
  refit(branches_[id].parent);
}

void ObjectTree::detach(std::uint32_t object) {
  BranchId id = objects_[object].parent;
  assert(id != no_branch && branches_[id].holds_objects);
  std::uint32_t child = object;
  while (id != no_branch && branches_[id].count == 1) {
    announce_restructuring(id);
    child = std::exchange(id, branches_[id].parent);
    free_branch(child);
  }
  if (id == no_branch) {
    root_ = no_branch;
    return;
  }
  disown(id, child);
  refit_upwards(id);
  merge_if_small(branches_[id].holds_objects ? branches_[id].parent : id);
}

/// A branch whose grandchildren are objects, and few enough, takes them as its own.
void ObjectTree::merge_if_small(BranchId id) {
  for (; id != no_branch; id = branches_[id].parent) {
    std::array<std::uint32_t, most_children> objects{};
    std::size_t count = 0;
    for (const BranchId child : children(id)) {
      if (!branches_[child].holds_objects || count + branches_[child].count >= options_.branching) return;
      for (const std::uint32_t object : children(child)) objects[count++] = object;
    }
    announce_restructuring(id);
    for (const BranchId child : children(id)) free_branch(child);
    branches_[id] = {.parent = branches_[id].parent};
    for (std::size_t i = 0; i < count; ++i) adopt(id, objects[i]);
    refit(id);
  }
}

}  // namespace lodbench::lod
