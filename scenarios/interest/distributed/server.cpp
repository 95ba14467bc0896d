#include "scenarios/interest/distributed/server.hpp"

#include <utility>

namespace lodbench::interest {
namespace {

using lod::Float3;

/// Boxes are told this much too large, and again only when they have become too small or twice as slack.
constexpr float slack_m = 5;

bool holds(Float3 outer_low, Float3 outer_high, Float3 low, Float3 high) {
  const lod::Bounds outer{outer_low, outer_high};
  return joined(outer, {low, high}) == outer;
}

/// Updates a box as others know it, if that is needed. Returns whether it did.
template <typename Box>
bool retell(std::optional<Box>& told, const std::optional<Box>& now, float Box::* size) {
  if (!now) return std::exchange(told, std::nullopt).has_value();
  const Float3 slack{slack_m, slack_m, slack_m};
  if (told && (*told).*size == (*now).*size && holds(told->low, told->high, now->low, now->high) &&
      holds(now->low - 2 * slack, now->high + 2 * slack, told->low, told->high))
    return false;
  told = Box{now->low - slack, now->high + slack, (*now).*size};
  return true;
}

/// The items of `these` that are not in the sorted list `less`, in their order.
std::vector<std::uint32_t> without(std::vector<std::uint32_t> these, const std::vector<std::uint32_t>& less) {
  std::erase_if(these, [&less](std::uint32_t item) { return std::ranges::binary_search(less, item); });
  return these;
}

}  // namespace

Server::Server(const ClusterPlan& plan, Address address)
    : plan_(plan), address_(address), local_({.branching = plan.branching}), global_({.branching = plan.branching}) {}

std::uint32_t Server::slot_of(std::uint32_t object) {
  const auto [entry, is_new] = slots_.try_emplace(object);
  if (!is_new) return entry->second;
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(known_.size()));
    known_.emplace_back();
  }
  entry->second = free_slots_.back();
  free_slots_.pop_back();
  known_[entry->second] = {.published = {.object = object}, .owner = plan_.host(), .is_in_use = true};
  return entry->second;
}

void Server::own(const ObjectState& state) {
  const std::uint32_t slot = slot_of(state.object);
  Known& known = known_[slot];
  if (std::exchange(known.owner, address_) != address_) known.published = state;
  known.actual = state;
  local_.set(slot, state.ball);
  global_.set(slot, state.ball);
}

void Server::disown(std::uint32_t object) {
  const std::uint32_t slot = slot_of(object);
  local_.remove(slot);
  known_[slot].owner = plan_.host();
  departed_.push_back(object);
}

/// An object that has moved between two servers is removed by one and added by the other, in either order.
void Server::forget(std::uint32_t object, Address owner) {
  const auto entry = slots_.find(object);
  if (entry == slots_.end() || known_[entry->second].owner != owner) return;
  global_.remove(entry->second);
  known_[entry->second].is_in_use = false;
  forgotten_slots_.push_back(entry->second);
  slots_.erase(entry);
}

void Server::predict() {
  for (std::uint32_t slot = 0; slot < known_.size(); ++slot) {
    Known& known = known_[slot];
    if (!known.is_in_use || known.published.velocity == Float3()) continue;
    known.published.ball.center = known.published.ball.center + plan_.frame_s * known.published.velocity;
    if (known.owner != address_) global_.set(slot, known.published.ball);
  }
}

void Server::connect(const QuerierState& state, std::vector<std::uint32_t> brought) {
  if (free_client_numbers_.empty()) free_client_numbers_.push_back(static_cast<std::uint32_t>(clients_.size()));
  std::ranges::sort(brought);
  clients_[state.querier] = {state.query, free_client_numbers_.back(), std::move(brought)};
  free_client_numbers_.pop_back();
}

std::vector<std::uint32_t> Server::disconnect(std::uint32_t querier) {
  const std::uint32_t number = clients_.at(querier).number;
  std::vector<std::uint32_t> slots;
  global_.append_results(number, slots);
  for (const std::uint32_t slot : slots) --known_[slot].wanted_by;
  global_.remove_query(number);
  free_client_numbers_.push_back(number);
  clients_.erase(querier);
  return objects_in(slots);
}

std::vector<std::uint32_t> Server::objects_in(std::span<const std::uint32_t> slots) const {
  std::vector<std::uint32_t> objects;
  objects.reserve(slots.size());
  for (const std::uint32_t slot : slots) objects.push_back(known_[slot].published.object);
  return objects;
}

void Server::take_input(Inbox input, Outbox& out) {
  predict();
  std::map<Address, std::vector<ObjectState>> leaving;
  std::map<Address, Message> handed_over;
  Reader reader(input[0]);
  for (const ObjectState& state : reader.list<ObjectState>()) {
    const Address owner = plan_.server_at(state.ball.center);
    if (state.ball.radius >= 0 && owner == address_) {
      own(state);
      continue;
    }
    disown(state.object);
    if (state.ball.radius < 0) continue;
    leaving[owner].push_back(state);
    ++tally_.migrations;
  }
  for (const auto& [owner, states] : leaving) handed_over.emplace(owner, message_of(address_, owner, states));

  for (const QuerierState& state : reader.list<QuerierState>()) {
    const Address server = plan_.server_at(state.query.low);
    if (server == address_) {
      if (!clients_.contains(state.querier)) connect(state, {});
      clients_[state.querier].query = state.query;
      continue;
    }
    Message& message =
        handed_over.try_emplace(server, message_of(address_, server, std::vector<ObjectState>())).first->second;
    write_list(message, std::vector{state});
    write_list(message, disconnect(state.querier));
  }
  for (auto& [server, message] : handed_over) out.push_back(std::move(message));
}

/// Boxes aggregate queriers far better than spheres do.
std::optional<lod::InterestQuery> Server::aggregate() const {
  std::optional<lod::InterestQuery> all;
  for (const auto& [querier, client] : clients_) {
    const lod::InterestQuery sofar = all.value_or(client.query);
    const lod::Bounds box = joined(lod::Bounds{sofar.low, sofar.high}, {client.query.low, client.query.high});
    all = {box.low, box.high, std::min(sofar.least_ratio_sq, client.query.least_ratio_sq)};
  }
  return all;
}

void Server::take_migrants(Inbox migrants, Outbox& out) {
  for (const Message& message : migrants) {
    Reader reader(message);
    for (const ObjectState& state : reader.list<ObjectState>()) own(state);
    while (!reader.is_done()) {
      const QuerierState state = reader.list<QuerierState>()[0];
      connect(state, reader.list<std::uint32_t>());
    }
  }
  has_query_changed_ = retell(query_, aggregate(), &lod::InterestQuery::least_ratio_sq);
  if (retell(region_, local_.bounds(), &lod::Bounds::radius) || has_query_changed_)
    out.push_back(message_of(address_, plan_.discovery(), list_of(region_), list_of(query_)));
}

void Server::ask_peers(Inbox peer_lists, Outbox& out) {
  std::vector<Address> peers = peer_lists.empty() ? peers_ : Reader(peer_lists[0]).list<Address>();
  dropped_peers_ = without(peers_, peers);
  for (const Address peer : dropped_peers_)
    out.push_back(message_of(address_, peer, std::vector<lod::InterestQuery>()));
  for (const Address peer : has_query_changed_ ? peers : without(peers, peers_))
    out.push_back(message_of(address_, peer, list_of(query_)));
  peers_ = std::move(peers);
  tally_.servers_contacted = peers_.size();
}

void Server::answer_peers(Inbox queries, Outbox& out) {
  for (const Message& message : queries) {
    std::erase(subscribers_, message.from);
    if (const auto query = Reader(message).optional<lod::InterestQuery>()) {
      local_.set_query(message.from, *query);
      subscribers_.push_back(message.from);
    } else {
      local_.remove_query(message.from);
    }
  }
  // Those who already have a drifted object are corrected. Those who get it now have the correction with it.
  std::vector<std::uint32_t> corrected;
  for (std::uint32_t slot = 0; slot < known_.size(); ++slot) {
    Known& known = known_[slot];
    if (!known.is_in_use || known.owner != address_) continue;
    const Float3 drift = known.actual.ball.center - known.published.ball.center;
    const bool is_good = plan_.max_drift > 0 ? length(drift) <= plan_.max_drift : drift == Float3();
    if (is_good && known.actual.ball.radius == known.published.ball.radius) continue;
    known.published = known.actual;
    corrected.push_back(slot);
  }
  tally_.comparisons += local_.update();
  for (const Address subscriber : subscribers_) {
    const lod::InterestChanges& changes = local_.changes(subscriber);
    std::vector<std::uint32_t> added = changes.additions;
    std::vector<ObjectState> states;
    states.reserve(added.size());
    for (const std::uint32_t slot : added) states.push_back(known_[slot].published);
    std::ranges::sort(added);
    for (const std::uint32_t slot : without(corrected, added)) {
      if (local_.holds(subscriber, slot)) states.push_back(known_[slot].published);
    }
    tally_.position_updates += states.size() - added.size();
    if (!states.empty() || !changes.removals.empty())
      out.push_back(message_of(address_, subscriber, states, objects_in(changes.removals)));
  }
}

void Server::report(std::uint32_t querier, Client& client, Message& message) {
  const lod::InterestChanges& changes = global_.changes(client.number);
  for (const std::uint32_t slot : changes.additions) ++known_[slot].wanted_by;
  for (const std::uint32_t slot : changes.removals) --known_[slot].wanted_by;
  std::vector<std::uint32_t> additions = objects_in(changes.additions);
  std::vector<std::uint32_t> removals = objects_in(changes.removals);
  if (const auto brought = std::exchange(client.brought, std::nullopt)) {
    std::vector<std::uint32_t> results = additions;
    std::ranges::sort(results);
    removals = without(*brought, results);
    additions = without(additions, *brought);
  }
  write_list(message, std::vector{querier});
  write_list(message, additions);
  write_list(message, removals);
}

void Server::answer_queriers(Inbox answers, Outbox& out) {
  std::vector<std::pair<std::uint32_t, Address>> removed;
  for (const Message& message : answers) {
    Reader reader(message);
    for (const ObjectState& state : reader.list<ObjectState>()) {
      const std::uint32_t slot = slot_of(state.object);
      known_[slot].published = state;
      known_[slot].owner = message.from;
      global_.set(slot, state.ball);
    }
    for (const std::uint32_t object : reader.list<std::uint32_t>()) removed.emplace_back(object, message.from);
  }
  for (const Address peer : dropped_peers_) {
    for (const Known& known : known_) {
      if (known.is_in_use && known.owner == peer) removed.emplace_back(known.published.object, peer);
    }
  }
  for (const auto& [object, owner] : removed) forget(object, owner);
  for (const std::uint32_t object : std::exchange(departed_, {})) forget(object, plan_.host());

  for (const auto& [querier, client] : clients_) global_.set_query(client.number, client.query);
  tally_.comparisons += global_.update();
  Message changes{address_, plan_.host(), {}};
  for (auto& [querier, client] : clients_) report(querier, client, changes);
  free_slots_.insert(free_slots_.end(), forgotten_slots_.begin(), forgotten_slots_.end());
  forgotten_slots_.clear();

  tally_.global_objects = slots_.size();
  for (const Known& known : known_) {
    const bool is_remote = known.is_in_use && known.owner != address_;
    tally_.remote_objects += is_remote ? 1U : 0U;
    tally_.wanted_remote_objects += is_remote && known.wanted_by > 0 ? 1U : 0U;
  }
  Message& message = out.emplace_back(message_of(address_, plan_.host(), std::vector{std::exchange(tally_, {})}));
  message.bytes.insert(message.bytes.end(), changes.bytes.begin(), changes.bytes.end());
}

}  // namespace lodbench::interest
