// Keeps a packed forest up to date under edits.
#include <utility>

#include "core/src/interest/decay.hpp"
#include "core/src/interest/packed_forest.hpp"

namespace lodbench::lod {
namespace {

/// A small change is made in place. An object that is new, has jumped or has grown goes to an annex, which is small
/// and is built anew at each commit.
class SizeClasses final : public InterestIndex {
 public:
  void set(std::uint32_t object, const Ball& ball) override {
    if (!ball.is_valid()) return remove(object);
    assert(object < in_annex);
    if (object >= places_.size()) places_.resize(object + std::size_t{1}, nowhere);
    const PackedEntry entry{ball.center, ball.radius * ball.radius, object};
    if (const std::uint32_t slot = places_[object]; slot < in_annex) {
      const Bounds leaf = main_.bounds_of_leaf(slot / fan);
      if (is_near(leaf, ball.center) && entry.radius_sq <= 2 * leaf.radius) return overwrite(slot, entry);
    }
    remove(object);
    places_[object] = in_annex + static_cast<std::uint32_t>(annexed_.size());
    annexed_.push_back(entry);
    has_annex_changed_ = true;
  }

  void remove(std::uint32_t object) override {
    if (object >= places_.size() || places_[object] == nowhere) return;
    const std::uint32_t place = places_[object];
    if (place < in_annex) {
      overwrite(place, {{}, vacant_sq, object});
      ++vacated_;
    } else {
      assert(annexed_[place - in_annex].object == object);
      places_[annexed_.back().object] = place;
      annexed_[place - in_annex] = annexed_.back();
      annexed_.pop_back();
      has_annex_changed_ = true;
    }
    places_[object] = nowhere;
  }

  void commit() override {
    main_.refit(changed_leaves_);
    const std::size_t size = main_.objects.size();
    if (annexed_.size() > size / 32 || vacated_ > size / 4 || has_decayed(main_.span, built_span_, edits_, size))
      rebuild();
    if (std::exchange(has_annex_changed_, false)) annex_.build(annexed_, items_);
  }

  std::uint64_t find(const InterestQuery& query, std::vector<std::uint32_t>& found) const override {
    assert(is_committed());
    return find_in_forest(main_, query, found) + (annex_.trees.empty() ? 0 : find_in_forest(annex_, query, found));
  }

  [[nodiscard]] bool validate() const override {
    if (!is_committed() || !main_.validate() || !annex_.validate()) return false;
    std::vector<PackedEntry> entries;
    main_.append_entries(entries);
    const std::size_t in_main = entries.size();
    annex_.append_entries(entries);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const std::uint32_t place = places_[entries[i].object];
      if (place == nowhere || (place < in_annex) != (i < in_main)) return false;
      if ((i < in_main ? main_.objects[place] : annexed_[place - in_annex].object) != entries[i].object) return false;
    }
    return std::ssize(entries) + std::ranges::count(places_, nowhere) == std::ssize(places_);
  }

 private:
  static constexpr std::uint32_t in_annex = 1U << 31U;
  static constexpr std::uint32_t nowhere = ~0U;

  [[nodiscard]] bool is_committed() const { return changed_leaves_.empty() && !has_annex_changed_; }

  void overwrite(std::uint32_t slot, const PackedEntry& entry) {
    assert(main_.objects[slot] == entry.object);
    main_.leaves[slot / fan].set(slot % fan, entry.center, entry.radius_sq);
    changed_leaves_.push_back(slot / fan);
    ++edits_;
  }

  void rebuild() {
    main_.append_entries(annexed_);
    main_.build(annexed_, items_);
    for (std::uint32_t slot = 0; slot < main_.leaves.size() * fan; ++slot) {
      if (main_.leaves[slot / fan].radii_sq[slot % fan] >= 0) places_[main_.objects[slot]] = slot;
    }
    annexed_.clear();
    has_annex_changed_ = true;
    built_span_ = main_.span;
    edits_ = vacated_ = 0;
  }

  PackedForest main_;
  PackedForest annex_;
  std::vector<PackedEntry> annexed_;
  bool has_annex_changed_ = false;
  /// By object: its slot, or `in_annex` plus its place in `annexed_`.
  std::vector<std::uint32_t> places_;
  std::vector<std::uint32_t> changed_leaves_;
  std::vector<KdItem> items_;
  double built_span_ = 0;
  std::size_t edits_ = 0;
  std::size_t vacated_ = 0;
};

}  // namespace

std::unique_ptr<InterestIndex> make_size_class_index() {
  return std::make_unique<SizeClasses>();
}

}  // namespace lodbench::lod
