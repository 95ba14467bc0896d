// PIntO's bounding volume hierarchy, with boxes round the centres and the largest radius in each subtree.
#pragma once

#include <cassert>
#include <optional>

#include "core/src/spatial/kd_order.hpp"
#include "lodbench/interest.hpp"

namespace lodbench::lod {

using BranchId = std::uint32_t;
inline constexpr BranchId no_branch = ~0U;

/// Told of each edit, in time to keep cuts valid.
class TreeObserver {
 public:
  virtual ~TreeObserver() = default;
  /// What is below the branch is about to be rearranged.
  virtual void will_restructure(BranchId branch) = 0;
  /// The branch is new, or has new bounds or children.
  virtual void branch_changed(BranchId branch) = 0;
};

class ObjectTree final : public TreeIndex {
 public:
  struct Branch {
    Bounds bounds;
    BranchId parent = no_branch;
    /// 0 if the branch is not in use.
    std::uint32_t count = 0;
    bool holds_objects = true;
  };

  explicit ObjectTree(const TreeOptions& options, TreeObserver* observer = nullptr)
      : options_(options), observer_(observer) {
    options_.branching = std::clamp(options.branching, 3U, 64U);
  }

  void set(std::uint32_t object, const Ball& ball) override {
    ball.is_valid() ? set_group(object, bounds_of(ball)) : remove(object);
  }
  void set_group(std::uint32_t object, const Bounds& bounds) override;
  void remove(std::uint32_t object) override;
  void commit() override;
  std::uint64_t find(const InterestQuery& query, std::vector<std::uint32_t>& found) const override;
  [[nodiscard]] bool validate() const override;

  [[nodiscard]] BranchId root() const { return root_; }
  [[nodiscard]] std::size_t branch_capacity() const { return branches_.size(); }
  [[nodiscard]] const Branch& branch(BranchId id) const { return branches_[id]; }
  [[nodiscard]] std::span<const std::uint32_t> children(BranchId id) const {
    assert(id < branches_.size());
    return {&children_[first_child(id)], branches_[id].count};
  }
  [[nodiscard]] bool contains(std::uint32_t object) const {
    return object < objects_.size() && objects_[object].is_present;
  }
  /// `no_branch` for an object that is absent, or waits for the first bulk build.
  [[nodiscard]] BranchId branch_of(std::uint32_t object) const {
    return contains(object) ? objects_[object].parent : no_branch;
  }
  [[nodiscard]] const Bounds& bounds_of_object(std::uint32_t object) const {
    assert(contains(object));
    return objects_[object].bounds;
  }

 private:
  struct Object {
    Bounds bounds;
    BranchId parent = no_branch;
    bool is_present = false;
  };

  /// A branch has room for one child too many, until it is split.
  [[nodiscard]] std::size_t first_child(BranchId id) const { return std::size_t{id} * (options_.branching + 1); }
  [[nodiscard]] const Bounds& bounds_of_child(const Branch& parent, std::uint32_t child) const {
    return parent.holds_objects ? objects_[child].bounds : branches_[child].bounds;
  }
  std::uint64_t find_below(BranchId id, const InterestQuery& query, std::vector<std::uint32_t>& found) const;
  /// Adds the objects and branches of the subtree to the counts.
  bool validate_below(BranchId id, std::size_t& objects, std::size_t& branches) const;

  BranchId new_branch(bool holds_objects);
  void free_branch(BranchId id);
  void adopt(BranchId id, std::uint32_t child);
  void disown(BranchId id, std::uint32_t child);
  /// Returns whether the bounds changed.
  bool refit(BranchId id);
  void refit_upwards(BranchId id);
  void announce_restructuring(BranchId id) const;

  void insert(std::uint32_t object);
  void split(BranchId id);
  void detach(std::uint32_t object);
  void merge_if_small(BranchId id);

  /// A tree with cuts is built with room to spare, as a split makes them work.
  [[nodiscard]] std::size_t bulk_branching() const {
    return options_.branching - (observer_ != nullptr ? options_.branching / 5 : 0);
  }
  void rebuild();
  BranchId build_subtree(std::span<KdItem> items, std::size_t child_size);
  void build_children(BranchId id, std::span<KdItem> items, std::size_t child_size);

  TreeOptions options_;
  TreeObserver* observer_;
  std::vector<Object> objects_;
  std::vector<Branch> branches_;
  std::vector<std::uint32_t> children_;
  std::vector<BranchId> free_branches_;
  BranchId root_ = no_branch;
  std::size_t size_ = 0;
  std::size_t edits_since_build_ = 0;
  /// The summed sides of the boxes of the lowest branches, now and after the last bulk build.
  double span_ = 0;
  double built_span_ = 0;
  std::vector<KdItem> items_;
};

}  // namespace lodbench::lod
