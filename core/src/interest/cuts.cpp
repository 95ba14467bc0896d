#include "core/src/interest/cuts.hpp"

namespace lodbench::lod {
namespace {

void sort_and_thin(std::vector<std::uint32_t>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

}  // namespace

std::vector<std::uint32_t>& Cuts::watchers(BranchId branch) {
  if (watchers_.size() < tree_.branch_capacity()) watchers_.resize(tree_.branch_capacity());
  assert(branch < watchers_.size());
  return watchers_[branch];
}

void Cuts::suspect(std::uint32_t object) {
  if (tree_.branch_of(object) == no_branch) return;
  for (const std::uint32_t querier : watchers(tree_.branch_of(object))) {
    if (queriers_[querier].results.contains(object)) queriers_[querier].suspects.push_back(object);
  }
}

void Cuts::set(std::uint32_t object, const Ball& ball) {
  suspect(object);
  tree_.set(object, ball);
  if (tree_.root() != no_branch) changed_objects_.push_back(object);
}

void Cuts::remove(std::uint32_t object) {
  suspect(object);
  tree_.remove(object);
}

void Cuts::will_restructure(BranchId branch) {
  while (!watchers(branch).empty()) close(watchers(branch).back(), branch);
}

void Cuts::branch_changed(BranchId branch) {
  changed_branches_.push_back(branch);
}

void Cuts::drop_cut(std::uint32_t querier) {
  if (tree_.root() != no_branch) close(querier, tree_.root());
}

void Cuts::close(std::uint32_t querier, BranchId branch) {
  Querier& own = queriers_[querier];
  if (!own.open.contains(branch)) return;
  own.open.erase(branch);
  std::vector<std::uint32_t>& list = watchers(branch);
  const auto listed = std::find(list.rbegin(), list.rend(), querier);
  assert(listed != list.rend());
  *listed = list.back();
  list.pop_back();
  for (const std::uint32_t child : tree_.children(branch)) {
    if (!tree_.branch(branch).holds_objects) {
      close(querier, child);
    } else if (own.results.contains(child)) {
      own.suspects.push_back(child);
    }
  }
}

/// Pushes the cut down through a branch that has come to pass, or up from one that no longer does. Returns whether it
/// passes.
bool Cuts::retest(std::uint32_t querier, BranchId branch) {
  Querier& own = queriers_[querier];
  ++comparisons_;
  if (!own.stay.accepts(tree_.branch(branch).bounds)) {
    close(querier, branch);
    return false;
  }
  if (own.open.contains(branch)) return true;
  own.open.insert(branch);
  watchers(branch).push_back(querier);
  walk_cut(querier, branch);
  return true;
}

/// Tests the cut below an open branch, and returns whether any of it passes. An open branch is itself tested only
/// when all of its children have failed.
bool Cuts::walk_cut(std::uint32_t querier, BranchId branch) {
  Querier& own = queriers_[querier];
  assert(own.is_active && own.open.contains(branch));
  bool any_passes = false;
  for (const std::uint32_t child : tree_.children(branch)) {
    if (tree_.branch(branch).holds_objects) {
      ++comparisons_;
      any_passes |= own.consider(child, &tree_.bounds_of_object(child));
    } else {
      any_passes |= (own.open.contains(child) && walk_cut(querier, child)) || retest(querier, child);
    }
  }
  return any_passes;
}

void Cuts::retest_changed_branch(BranchId branch) {
  if (branch >= tree_.branch_capacity() || tree_.branch(branch).count == 0) return;
  const auto retest_for = [&](std::uint32_t querier) {
    if (queriers_[querier].is_active && !queriers_[querier].has_moved) retest(querier, branch);
  };
  if (branch != tree_.root()) {
    for (const std::uint32_t querier : watchers(tree_.branch(branch).parent)) retest_for(querier);
    return;
  }
  for (std::uint32_t querier = 0; querier < queriers_.size(); ++querier) retest_for(querier);
}

std::uint64_t Cuts::update() {
  tree_.commit();
  comparisons_ = 0;
  sort_and_thin(changed_branches_);
  for (const BranchId branch : changed_branches_) retest_changed_branch(branch);
  changed_branches_.clear();

  sort_and_thin(changed_objects_);
  for (const std::uint32_t object : changed_objects_) {
    if (!tree_.contains(object)) continue;
    for (const std::uint32_t querier : watchers(tree_.branch_of(object))) {
      if (queriers_[querier].has_moved) continue;
      ++comparisons_;
      queriers_[querier].consider(object, &tree_.bounds_of_object(object));
    }
  }
  changed_objects_.clear();

  for (std::uint32_t querier = 0; querier < queriers_.size(); ++querier) {
    const BranchId root = tree_.root();
    if (!std::exchange(queriers_[querier].has_moved, false) || root == no_branch) continue;
    if (!queriers_[querier].open.contains(root) || !walk_cut(querier, root)) retest(querier, root);
  }
  return comparisons_;
}

bool Cuts::validate() const {
  std::vector<std::size_t> watched(queriers_.size());
  for (BranchId branch = 0; branch < watchers_.size(); ++branch) {
    for (const std::uint32_t querier : watchers_[branch]) {
      const IdSet& open = queriers_[querier].open;
      if (branch >= tree_.branch_capacity() || tree_.branch(branch).count == 0 || !open.contains(branch)) return false;
      if (branch != tree_.root() && !open.contains(tree_.branch(branch).parent)) return false;
      ++watched[querier];
    }
  }
  const auto open_count = [](const Querier& querier) { return querier.open.size(); };
  return std::ranges::equal(watched, queriers_, {}, {}, open_count) && tree_.validate();
}

}  // namespace lodbench::lod
