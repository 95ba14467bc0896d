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
  const auto list_of = [](Tick tick) { return tick == never ? days : tick % days; };
  const auto is_unlisted = [this](std::uint32_t at) { return nodes_[at].next == at && nodes_[at].due == never; };
  std::uint32_t listed = 0;
  for (std::uint32_t day = 0; day <= days; ++day) {
    const std::uint32_t head = first_head_ + day;
    for (std::uint32_t entity = nodes_[head].next; entity != head; entity = nodes_[entity].next) {
      if (entity >= first_head_ || ++listed > first_head_) return false;
      const Node& node = nodes_[entity];
      if (nodes_[node.previous].next != entity || nodes_[node.next].previous != entity) return false;
      if (node.due <= now_ || day != list_of(node.due)) return false;
      if (day < days && (busy_days_[day / 64] & bit(day)) == 0) return false;
    }
  }
  // An entity that is in no list is linked to itself.
  for (std::uint32_t entity = 0; entity < first_head_; ++entity)
    listed += static_cast<std::uint32_t>(is_unlisted(entity));
  return listed == first_head_ && std::ranges::count(today_, 0U) == std::ssize(today_);
}

}  // namespace lodbench
