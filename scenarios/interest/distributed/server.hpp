// A space server. Its local tree holds its own objects and answers the other servers' aggregated queries. Its global
// tree holds those and all that the others have sent, and answers its own queriers.
#pragma once

#include <map>
#include <unordered_map>

#include "lodbench/standing_interest.hpp"
#include "scenarios/interest/distributed/wire.hpp"

namespace lodbench::interest {

class Server {
 public:
  Server(const ClusterPlan& plan, Address address);

  [[nodiscard]] Address address() const { return address_; }
  [[nodiscard]] Work& tally() { return tally_; }

  /// The rounds of a frame, in order. Each reads what the one before sent; discovery comes after the second.
  void take_input(Inbox input, Outbox& out);
  void take_migrants(Inbox migrants, Outbox& out);
  void ask_peers(Inbox peer_lists, Outbox& out);
  void answer_peers(Inbox queries, Outbox& out);
  void answer_queriers(Inbox answers, Outbox& out);

 private:
  /// An object that the server knows of. Its place in `known_` is its number in both trees.
  struct Known {
    /// What subscribers predict. For another server's object, it is all that is known.
    ObjectState published;
    /// For its own objects.
    ObjectState actual;
    Address owner;
    bool is_in_use = false;
    /// How many of this server's queriers have it.
    std::uint32_t wanted_by = 0;
  };
  struct Client {
    lod::InterestQuery query;
    /// Its number in the global tree.
    std::uint32_t number;
    /// What it had from its last server, until it is first answered here.
    std::optional<std::vector<std::uint32_t>> brought;
  };

  std::uint32_t slot_of(std::uint32_t object);
  void own(const ObjectState& state);
  void disown(std::uint32_t object);
  void forget(std::uint32_t object, Address owner);
  void predict();
  void connect(const QuerierState& state, std::vector<std::uint32_t> brought);
  std::vector<std::uint32_t> disconnect(std::uint32_t querier);
  [[nodiscard]] std::optional<lod::InterestQuery> aggregate() const;
  [[nodiscard]] std::vector<std::uint32_t> objects_in(std::span<const std::uint32_t> slots) const;
  void report(std::uint32_t querier, Client& client, Message& message);

  ClusterPlan plan_;
  Address address_;
  lod::StandingInterest local_;
  lod::StandingInterest global_;
  std::vector<Known> known_;
  std::unordered_map<std::uint32_t, std::uint32_t> slots_;
  std::vector<std::uint32_t> free_slots_;
  /// Objects that it no longer owns, and keeps until it knows whether their new owner sends them.
  std::vector<std::uint32_t> departed_;
  std::vector<std::uint32_t> forgotten_slots_;
  std::map<std::uint32_t, Client> clients_;
  std::vector<std::uint32_t> free_client_numbers_;

  /// As the discovery service knows them.
  std::optional<lod::Bounds> region_;
  std::optional<lod::InterestQuery> query_;
  bool has_query_changed_ = false;
  std::vector<Address> peers_;
  std::vector<Address> dropped_peers_;
  std::vector<Address> subscribers_;
  Work tally_;
};

}  // namespace lodbench::interest
