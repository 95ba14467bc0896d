#include "core/support/event_queue.hpp"

#include <algorithm>

namespace lodbench {

EventQueue::EventQueue(std::uint32_t entities)
    : first_head_(entities),
      nodes_(std::size_t{entities} + days + 1),
      today_(entities / 64 + 1),
      today_groups_(entities / 4096 + 1) {
  assert(entities < never - days);
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    nodes_[node] = {.next = node, .previous = node, .due = never};
  }
}

bool EventQueue::validate() const {
  std::uint32_t listed = 0;
  for (std::uint32_t day = 0; day <= days; ++day) {
    const std::uint32_t head = first_head_ + day;
    for (std::uint32_t entity = nodes_[head].next; entity != head; entity = nodes_[entity].next) {
      if (entity >= first_head_ || ++listed > first_head_) return false;
      const Node& node = nodes_[entity];
      if (nodes_[node.previous].next != entity || nodes_[node.next].previous != entity) return false;
      if (node.due <= now_ || day != (node.due == never ? days : node.due % days)) return false;
      if (day < days && (busy_days_[day / 64] & bit(day)) == 0) return false;
    }
  }
  // An entity that is in no list is linked to itself.
  for (std::uint32_t entity = 0; entity < first_head_; ++entity)
    listed += nodes_[entity].next == entity && nodes_[entity].due == never ? 1U : 0U;
  return listed == first_head_ && std::ranges::count(today_, 0U) == std::ssize(today_);
}

}  // namespace lodbench
