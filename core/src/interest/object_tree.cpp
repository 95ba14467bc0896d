// Queries, the branches' upkeep, and bulk building.
#include "core/src/interest/object_tree.hpp"

#include "core/src/interest/decay.hpp"

namespace lodbench::lod {
namespace {

/// One ball round all that the bounds allow, with room for rounding.
Bounds enclosing_ball(const Bounds& bounds) {
  const Float3 center = 0.5F * (bounds.low + bounds.high);
  return {center, center, 1.0001F * (0.5F * length(bounds.high - bounds.low) + bounds.radius) + 1e-6F * length(center)};
}

}  // namespace

std::unique_ptr<TreeIndex> make_tree_index(const TreeOptions& options) {
  return std::make_unique<ObjectTree>(options);
}

std::uint64_t ObjectTree::find(const InterestQuery& query, std::vector<std::uint32_t>& found) const {
  // The first objects wait for a commit.
  assert(root_ != no_branch || size_ == 0);
  return root_ == no_branch ? 0 : find_below(root_, query, found);
}

std::uint64_t ObjectTree::find_below(BranchId id, const InterestQuery& query, std::vector<std::uint32_t>& found) const {
  std::uint64_t comparisons = branches_[id].count;
  if (branches_[id].holds_objects) {
    for (const std::uint32_t object : children(id)) {
      if (query.accepts(objects_[object].bounds)) found.push_back(object);
    }
    return comparisons;
  }
  for (const BranchId child : children(id)) {
    const Bounds& bounds = branches_[child].bounds;
    if (query.accepts(options_.tracks_largest ? bounds : enclosing_ball(bounds)))
      comparisons += find_below(child, query, found);
  }
  return comparisons;
}

bool ObjectTree::validate() const {
  std::size_t objects = 0;
  std::size_t branches = free_branches_.size();
  if (root_ != no_branch && (branches_[root_].parent != no_branch || !validate_below(root_, objects, branches)))
    return false;
  return objects == size_ && branches == branches_.size() &&
         static_cast<std::size_t>(std::ranges::count(objects_, true, &Object::is_present)) == size_;
}

bool ObjectTree::validate_below(BranchId id, std::size_t& objects, std::size_t& branches) const {
  const Branch& own = branches_[id];
  if (own.count == 0 || own.count > options_.branching || ++branches > branches_.size()) return false;
  Bounds tightest = bounds_of_child(own, children(id)[0]);
  for (const std::uint32_t child : children(id)) {
    if ((own.holds_objects ? branch_of(child) : branches_[child].parent) != id) return false;
    if (!own.holds_objects && !validate_below(child, objects, branches)) return false;
    tightest = joined(tightest, bounds_of_child(own, child));
  }
  if (own.holds_objects) objects += own.count;
  return tightest == own.bounds;
}

BranchId ObjectTree::new_branch(bool holds_objects) {
  if (free_branches_.empty()) {
    free_branches_.push_back(static_cast<BranchId>(branches_.size()));
    branches_.emplace_back();
    children_.resize(first_child(static_cast<BranchId>(branches_.size())));
  }
  const BranchId id = free_branches_.back();
  free_branches_.pop_back();
  assert(branches_[id].count == 0);
  branches_[id] = {.holds_objects = holds_objects};
  return id;
}

void ObjectTree::free_branch(BranchId id) {
  if (branches_[id].holds_objects) span_ -= span_of(branches_[id].bounds);
  branches_[id] = {};
  free_branches_.push_back(id);
}

void ObjectTree::adopt(BranchId id, std::uint32_t child) {
  assert(branches_[id].count <= options_.branching);
  children_[first_child(id) + branches_[id].count++] = child;
  (branches_[id].holds_objects ? objects_[child].parent : branches_[child].parent) = id;
}

void ObjectTree::disown(BranchId id, std::uint32_t child) {
  const std::span<std::uint32_t> siblings(&children_[first_child(id)], branches_[id].count--);
  const auto listed = std::ranges::find(siblings, child);
  assert(listed != siblings.end());
  *listed = siblings.back();
}

bool ObjectTree::refit(BranchId id) {
  Branch& own = branches_[id];
  assert(own.count > 0);
  Bounds bounds = bounds_of_child(own, children(id)[0]);
  for (const std::uint32_t child : children(id)) bounds = joined(bounds, bounds_of_child(own, child));
  if (own.holds_objects) span_ += span_of(bounds) - span_of(own.bounds);
  const bool has_changed = bounds != own.bounds;
  own.bounds = bounds;
  return has_changed;
}

void ObjectTree::refit_upwards(BranchId id) {
  for (; id != no_branch && refit(id); id = branches_[id].parent) {
    if (observer_ != nullptr) observer_->branch_changed(id);
  }
}

void ObjectTree::announce_restructuring(BranchId id) const {
  if (observer_ == nullptr) return;
  observer_->will_restructure(id);
  observer_->branch_changed(id);
}

void ObjectTree::commit() {
  if (!options_.builds_in_bulk || size_ == 0) return;
  if (root_ == no_branch || has_decayed(span_, built_span_, edits_since_build_, size_)) rebuild();
}

void ObjectTree::rebuild() {
  if (root_ != no_branch) announce_restructuring(root_);
  items_.clear();
  for (std::uint32_t object = 0; object < objects_.size(); ++object) {
    if (!objects_[object].is_present) continue;
    const Float3 center = 0.5F * (objects_[object].bounds.low + objects_[object].bounds.high);
    items_.push_back({{center.x, center.y, center.z}, object});
  }
  assert(items_.size() == size_);
  branches_.clear();
  free_branches_.clear();
  span_ = 0;
  std::size_t child_size = 1;
  while (child_size * bulk_branching() < size_) child_size *= bulk_branching();
  root_ = build_subtree(items_, child_size);
  built_span_ = span_;
  edits_since_build_ = 0;
  if (observer_ != nullptr) observer_->branch_changed(root_);
}

BranchId ObjectTree::build_subtree(std::span<KdItem> items, std::size_t child_size) {
  assert(!items.empty() && items.size() <= child_size * bulk_branching());
  const BranchId id = new_branch(child_size == 1);
  build_children(id, items, child_size);
  refit(id);
  return id;
}

void ObjectTree::build_children(BranchId id, std::span<KdItem> items, std::size_t child_size) {
  if (child_size == 1) {
    for (const KdItem& item : items) adopt(id, item.number);
  } else if (items.size() <= child_size) {
    adopt(id, build_subtree(items, child_size / bulk_branching()));
  } else {
    const std::size_t first_part = cut_between_units(items, child_size);
    build_children(id, items.first(first_part), child_size);
    build_children(id, items.subspan(first_part), child_size);
  }
}

}  // namespace lodbench::lod
