#include "core/support/event_queue.hpp"

namespace lodbench {

EventQueue::EventQueue(std::uint32_t entities)
    : first_head_(entities),
      nodes_(std::size_t{entities} + days + 1),
      today_(entities / 64 + 1),
      today_groups_(entities / 4096 + 1) {
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    nodes_[node] = {.next = node, .previous = node, .due = never};
  }
}

}  // namespace lodbench
