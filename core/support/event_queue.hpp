// A calendar queue (Brown, 1988) for whole ticks and a fixed set of entities, each with at most one pending event.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "core/support/prefetch.hpp"

namespace lodbench {

using Tick = std::uint32_t;
inline constexpr Tick never = std::numeric_limits<Tick>::max();

/// Scheduling, moving and cancelling take constant time, without a branch or an allocation. Events come out in the
/// order of (tick, entity).
class EventQueue {
 public:
  /// Few enough that what is prefetched for them stays in the first cache.
  static constexpr std::size_t batch_size = 32;

  explicit EventQueue(std::uint32_t entities);

  /// The last tick whose events have begun to run. Ticks start at 1.
  [[nodiscard]] Tick now() const { return now_; }
  /// The tick of the entity's event, or `never`.
  [[nodiscard]] Tick due(std::uint32_t entity) const {
    assert(entity < first_head_);
    return nodes_[entity].due;
  }

  /// For an entity that may soon be scheduled.
  void prefetch_entity(std::uint32_t entity) const { lodbench::prefetch(nodes_[entity]); }

  /// Sets or moves the event of `entity`. `tick` is later than `now()`, or `never` to cancel.
  void schedule(std::uint32_t entity, Tick tick) {
    assert(entity < first_head_);
    assert(tick > now_);
    unlink(entity);
    const std::uint32_t day = tick % days;
    const std::uint32_t head = first_head_ + (tick == never ? days : day);
    const std::uint32_t next = nodes_[head].next;
    nodes_[entity] = {.next = next, .previous = head, .due = tick};
    nodes_[next].previous = entity;
    nodes_[head].next = entity;
    busy_days_[day / 64] |= bit(day);
  }

  /// Makes the event of `entity` happen no later than `tick`.
  void hasten(std::uint32_t entity, Tick tick) {
    const Tick pending = due(entity);
    if (tick < pending) schedule(entity, tick);
  }

  /// Calls `handle(entity)` for each event up to and including `last`, after removing it. A handler may schedule
  /// its own entity and any other, but may only `hasten` one that is due in the same tick and has yet to run.
  /// `prefetch(entities)` is given each batch of them just before it runs, so that their cache misses can overlap.
  template <typename Handle, typename Prefetch>
  void run_until(Tick last, Handle&& handle, Prefetch&& prefetch) {
    assert(last != never);
    std::array<std::uint32_t, batch_size> batch;
    while (open_next_day(last)) {
      // Tomorrow's list is walked a step for each event, so that its cache misses hide behind today's work.
      std::uint32_t ahead = first_head_ + (now_ + 1) % days;
      std::size_t count = 0;
      const auto run_batch = [&] {
        const std::span<const std::uint32_t> entities(batch.data(), std::exchange(count, 0));
        prefetch(entities);
        for (const std::uint32_t entity : entities) {
          assert(nodes_[entity].due == now_);
          ahead = nodes_[ahead].next;
          prefetch_entity(ahead);
          unlink(entity);
          nodes_[entity] = {.next = entity, .previous = entity, .due = never};
          handle(entity);
        }
      };
      for (std::uint32_t group = 0; group < today_groups_.size(); ++group) {
        while (today_groups_[group] != 0) {
          batch[count++] = take_first_of(group);
          if (count == batch_size) run_batch();
        }
      }
      run_batch();
    }
  }

  template <typename Handle>
  void run_until(Tick last, Handle&& handle) {
    run_until(last, handle, [](std::span<const std::uint32_t> /*entities*/) {});
  }

  /// For tests, outside a handler: whether every event is in the future, and in the list of a day that is marked busy.
  [[nodiscard]] bool validate() const;

 private:
  // Each day of the calendar is a circular list through `nodes_`. One more list parks the idle entities. An event
  // beyond the calendar's end waits in its day's list for the right lap.
  struct alignas(16) Node {
    std::uint32_t next;
    std::uint32_t previous;
    Tick due;
  };
  static constexpr std::uint32_t days = 4096;

  static std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << (index % 64); }
  static std::uint32_t lowest_bit(std::uint64_t bits) { return static_cast<std::uint32_t>(std::countr_zero(bits)); }

  void unlink(std::uint32_t entity) {
    const Node node = nodes_[entity];
    assert(nodes_[node.previous].next == entity && nodes_[node.next].previous == entity);
    nodes_[node.previous].next = node.next;
    nodes_[node.next].previous = node.previous;
  }

  /// Moves on to the next day that may have events, and marks them in `today_`. False on reaching `last` instead.
  bool open_next_day(Tick last) {
    Tick tick = now_ + 1;
    std::uint64_t ahead = busy_days_[tick % days / 64] >> (tick % 64);
    while (ahead == 0 && tick <= last) {
      tick = (tick | 63U) + 1;
      ahead = busy_days_[tick % days / 64];
    }
    if (ahead == 0 || tick + lowest_bit(ahead) > last) {
      now_ = last > now_ ? last : now_;
      return false;
    }
    now_ = tick + lowest_bit(ahead);

    const std::uint32_t day = now_ % days;
    const std::uint32_t head = first_head_ + day;
    busy_days_[day / 64] &= ~bit(day);
    for (std::uint32_t entity = nodes_[head].next; entity != head; entity = nodes_[entity].next) {
      if (nodes_[entity].due == now_) [[likely]] {
        today_[entity / 64] |= bit(entity);
        today_groups_[entity / 4096] |= bit(entity / 64);
      } else {
        busy_days_[day / 64] |= bit(day);
      }
    }
    return true;
  }

  // Two levels of bits sort a day's events by entity, without the mispredicted branches of a comparison sort.
  std::uint32_t take_first_of(std::uint32_t group) {
    const std::uint32_t word = group * 64 + lowest_bit(today_groups_[group]);
    assert(today_[word] != 0);
    const std::uint32_t entity = word * 64 + lowest_bit(today_[word]);
    today_[word] &= today_[word] - 1;
    today_groups_[group] &= today_groups_[group] - static_cast<std::uint64_t>(today_[word] == 0);
    return entity;
  }

  std::uint32_t first_head_;
  Tick now_ = 0;
  std::vector<Node> nodes_;
  std::array<std::uint64_t, days / 64> busy_days_{};
  std::vector<std::uint64_t> today_;
  std::vector<std::uint64_t> today_groups_;
};

}  // namespace lodbench
