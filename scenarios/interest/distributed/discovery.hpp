// Tells each server which others may have objects for it. The same tree does that, with the servers as its objects.
#pragma once

#include "scenarios/interest/distributed/wire.hpp"

namespace lodbench::interest {

class Discovery {
 public:
  explicit Discovery(const ClusterPlan& plan);

  /// Takes the servers' new regions and queries, and sends a list of peers to each whose list has changed.
  void answer(Inbox summaries, Outbox& out, Work& tally);

 private:
  struct Entry {
    std::optional<lod::InterestQuery> query;
    std::vector<Address> peers;
  };

  Address address_;
  std::unique_ptr<lod::TreeIndex> regions_;
  std::vector<Entry> servers_;
};

}  // namespace lodbench::interest
