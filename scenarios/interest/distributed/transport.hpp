// How the space servers' messages travel. The protocol runs in rounds, and knows nothing else about it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "lodbench/interest.hpp"

namespace lodbench::interest {

/// The servers come first, then the discovery service, and then the host of the objects and queriers.
using Address = std::uint32_t;

/// All that a server needs to start. It is plain bytes, so that it can be sent.
struct ClusterPlan {
  std::uint32_t columns;
  std::uint32_t rows;
  lod::Bounds ground;
  std::uint32_t branching;
  float frame_s;
  float max_drift;

  [[nodiscard]] std::uint32_t servers() const { return columns * rows; }
  [[nodiscard]] Address discovery() const { return servers(); }
  [[nodiscard]] Address host() const { return servers() + 1; }
  /// The regions at the edges reach outwards.
  [[nodiscard]] Address server_at(lod::Float3 place) const;
};

struct Message {
  Address from;
  Address to;
  std::vector<std::byte> bytes;
};

class Transport {
 public:
  virtual ~Transport() = default;

  /// Whether that party is in this process. The host and the discovery service are in the same one.
  [[nodiscard]] virtual bool is_here(Address address) const = 0;
  /// On the host's side: has every process call `run_frame` once, and this one `frame`.
  virtual void start_frame(const std::function<void()>& frame) = 0;
  /// Every process sends a round's messages, and gets those for its own parties, in any order.
  virtual std::vector<Message> exchange(std::vector<Message> outgoing) = 0;
};

using Connect = std::function<std::unique_ptr<Transport>(const ClusterPlan&)>;

std::unique_ptr<Transport> connect_in_process(const ClusterPlan& plan);

}  // namespace lodbench::interest
