// Who is in which place, and which way they are going.
#pragma once

#include <algorithm>
#include <cassert>

#include "core/support/prefetch.hpp"
#include "scenarios/crowd/proxy/atlas.hpp"

namespace lodbench::crowd {

class Census {
 public:
  static constexpr std::uint32_t none = navigation::none;

  Census(const Atlas& atlas, std::uint32_t members) : atlas_(atlas), tallies_(atlas.places.size()), entries_(members) {
    for (std::uint32_t place = 0; place < atlas.places.size(); ++place)
      tallies_[place].per_m2 = atlas.places[place].per_m2;
  }

  /// `none` for a member that is nowhere.
  [[nodiscard]] std::uint32_t place_of(std::uint32_t member) const { return entries_[member].place; }
  void prefetch_entry(std::uint32_t member) const { prefetch(entries_[member]); }
  /// Appends those in the place.
  void list(std::uint32_t place, std::vector<std::uint32_t>& members) const {
    for (std::uint32_t member = tallies_[place].first; member != none; member = entries_[member].next)
      members.push_back(member);
  }

  void remove(std::uint32_t member) {
    Entry& entry = entries_[member];
    if (entry.place == none) return;
    Tally& tally = tallies_[entry.place];
    assert(tally.count > 0 && (entry.previous != none || tally.first == member));
    (entry.previous == none ? tally.first : entries_[entry.previous].next) = entry.next;
    if (entry.next != none) entries_[entry.next].previous = entry.previous;
    tally = {tally.first, tally.count - 1, tally.x - entry.x, tally.y - entry.y, tally.per_m2};
    entry.place = none;
  }

  /// `heading` has length 1, or 0 for one who stands.
  void put(std::uint32_t member, std::uint32_t place, lod::Float2 heading) {
    remove(member);
    Tally& tally = tallies_[place];
    const Entry entry{place, none, tally.first, static_cast<std::int16_t>(unit * heading.x),
                      static_cast<std::int16_t>(unit * heading.y)};
    entries_[member] = entry;
    if (tally.first != none) entries_[tally.first].previous = member;
    tally = {member, tally.count + 1, tally.x + entry.x, tally.y + entry.y, tally.per_m2};
  }

  /// What the others in its place cost a member on each metre.
  [[nodiscard]] float delay_s_per_m(std::uint32_t member) const {
    const Entry& own = entries_[member];
    assert(own.place != none);
    const Tally& tally = tallies_[own.place];
    if (tally.count == 1) return 0;
    const auto others = static_cast<float>(tally.count - 1);
    const lod::Float2 heading{static_cast<float>(own.x), static_cast<float>(own.y)};
    const lod::Float2 theirs{static_cast<float>(tally.x - own.x), static_cast<float>(tally.y - own.y)};
    const float mixing = std::clamp(1 - dot(heading, theirs) / (unit * unit * others), 0.0F, 1.0F);
    return atlas_.laws.delay_s_per_m(others * tally.per_m2, mixing);
  }

 private:
  /// Headings are kept as whole numbers, so that their sums do not drift.
  static constexpr float unit = 127;

  struct Tally {
    std::uint32_t first = none;
    std::int32_t count = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;
    /// A copy of the place's, which saves each leg a read from far away.
    float per_m2 = 0;
  };
  struct Entry {
    std::uint32_t place = none;
    std::uint32_t previous = none;
    std::uint32_t next = none;
    std::int16_t x = 0;
    std::int16_t y = 0;
  };

  const Atlas& atlas_;
  std::vector<Tally> tallies_;
  std::vector<Entry> entries_;
};

}  // namespace lodbench::crowd
