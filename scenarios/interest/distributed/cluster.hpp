// The protocol of a frame, and the host that feeds it.
#pragma once

#include <utility>

#include "scenarios/interest/distributed/discovery.hpp"
#include "scenarios/interest/distributed/server.hpp"
#include "scenarios/interest/methods.hpp"

namespace lodbench::interest {

/// The servers that are in one process, and the discovery service if it is there too.
class Parties {
 public:
  Parties(const ClusterPlan& plan, Transport& transport);

  /// Every process calls this. The host's gives the input for each server, and gets their reports back.
  std::vector<Message> run_frame(Outbox input);
  /// The discovery service's work since the last call.
  Work take_tally() { return std::exchange(discovery_tally_, {}); }

 private:
  std::vector<Message> exchange(Outbox out);
  Outbox run_round(const std::vector<Message>& in, void (Server::*round)(Inbox, Outbox&));

  ClusterPlan plan_;
  Transport& transport_;
  std::vector<Server> servers_;
  std::optional<Discovery> discovery_;
  Work discovery_tally_;
};

std::unique_ptr<Answerer> make_cluster(const Scene& scene);

}  // namespace lodbench::interest
