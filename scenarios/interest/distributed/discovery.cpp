#include "scenarios/interest/distributed/discovery.hpp"

namespace lodbench::interest {

Discovery::Discovery(const ClusterPlan& plan)
    : address_(plan.discovery()),
      regions_(lod::make_tree_index({.branching = plan.branching})),
      servers_(plan.servers()) {}

void Discovery::answer(Inbox summaries, Outbox& out, Work& tally) {
  if (summaries.empty()) return;
  for (const Message& summary : summaries) {
    Reader reader(summary);
    const std::optional<lod::Bounds> region = reader.optional<lod::Bounds>();
    region ? regions_->set_group(summary.from, *region) : regions_->remove(summary.from);
    servers_[summary.from].query = reader.optional<lod::InterestQuery>();
  }
  regions_->commit();
  for (Address server = 0; server < servers_.size(); ++server) {
    std::vector<Address> peers;
    if (servers_[server].query) tally.comparisons += regions_->find(*servers_[server].query, peers);
    std::erase(peers, server);
    std::ranges::sort(peers);
    if (peers == servers_[server].peers) continue;
    out.push_back(message_of(address_, server, peers));
    servers_[server].peers = std::move(peers);
  }
}

}  // namespace lodbench::interest
