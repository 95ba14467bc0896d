// Where each standing query stopped in a tree. A branch is open for a query that went below it, so the query's cut is
// the children of its open branches that are not open themselves. Each branch knows the queries that have it open.
//
// A query's results are kept apart from its cut. A result whose branch closes, or is lifted for a split, becomes a
// suspect and is tested again, so an object that has not changed is never removed and added.
#pragma once

#include "core/src/interest/id_set.hpp"
#include "core/src/interest/object_tree.hpp"
#include "lodbench/standing_interest.hpp"

namespace lodbench::lod {

struct Querier {
  bool is_active = false;
  bool has_moved = false;
  /// What an object must meet to enter, and to stay. The cut follows the second.
  InterestQuery entry;
  InterestQuery stay;
  IdSet open;
  IdSet results;
  std::vector<std::uint32_t> suspects;
  /// Its results from the last poll.
  std::vector<std::uint32_t> polled;
  InterestChanges changes;

  /// `bounds` is null if the object is gone. Returns whether it is now a result.
  bool consider(std::uint32_t object, const Bounds* bounds) {
    const bool was_result = results.contains(object);
    const bool is_result = bounds != nullptr && (was_result ? stay : entry).accepts(*bounds);
    if (is_result == was_result) return is_result;
    is_result ? results.insert(object) : results.erase(object);
    (is_result ? changes.additions : changes.removals).push_back(object);
    return is_result;
  }
};

class Cuts final : private TreeObserver {
 public:
  Cuts(std::uint32_t branching, std::vector<Querier>& queriers)
      : tree_({.branching = branching}, this), queriers_(queriers) {}
  Cuts(const Cuts&) = delete;
  Cuts& operator=(const Cuts&) = delete;

  [[nodiscard]] const ObjectTree& tree() const { return tree_; }
  void set(std::uint32_t object, const Ball& ball);
  void remove(std::uint32_t object);
  void commit() { tree_.commit(); }
  void drop_cut(std::uint32_t querier);

  /// Pushes the cuts up and down, and considers the objects on them. Leaves the suspects. Returns the comparisons.
  std::uint64_t update();
  /// After an update: whether the tree is sound, and the open branches and their watchers agree.
  [[nodiscard]] bool validate() const;

 private:
  void will_restructure(BranchId branch) override;
  void branch_changed(BranchId branch) override;

  [[nodiscard]] std::vector<std::uint32_t>& watchers(BranchId branch);
  void suspect(std::uint32_t object);
  void close(std::uint32_t querier, BranchId branch);
  bool retest(std::uint32_t querier, BranchId branch);
  bool walk_cut(std::uint32_t querier, BranchId branch);
  void retest_changed_branch(BranchId branch);

  ObjectTree tree_;
  std::vector<Querier>& queriers_;
  std::vector<std::vector<std::uint32_t>> watchers_;
  std::vector<BranchId> changed_branches_;
  std::vector<std::uint32_t> changed_objects_;
  std::uint64_t comparisons_ = 0;
};

}  // namespace lodbench::lod
