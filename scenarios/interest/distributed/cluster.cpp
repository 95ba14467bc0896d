#include "scenarios/interest/distributed/cluster.hpp"

namespace lodbench::interest {
namespace {

constexpr Address nobody = ~0U;

class InProcess final : public Transport {
 public:
  [[nodiscard]] bool is_here(Address /*address*/) const override { return true; }
  void start_frame(const std::function<void()>& frame) override { frame(); }
  std::vector<Message> exchange(std::vector<Message> outgoing) override { return outgoing; }
};

Inbox inbox_of(const std::vector<Message>& messages, Address address) {
  return std::ranges::equal_range(messages, address, {}, &Message::to);
}

/// Traffic with the host is that of the clients, and is not counted.
void count(std::span<const Message> sent, Address host, Work& tally) {
  for (const Message& message : sent) {
    tally.messages += message.to != host ? 1U : 0U;
    tally.bytes += message.to != host ? message.bytes.size() : 0;
  }
}

void add(const Work& tally, Work& work) {
  for (const auto field :
       {&Work::comparisons, &Work::servers_contacted, &Work::global_objects, &Work::remote_objects,
        &Work::wanted_remote_objects, &Work::position_updates, &Work::migrations, &Work::messages, &Work::bytes})
    work.*field += tally.*field;
}

ClusterPlan plan_of(const Scene& scene) {
  auto rows = static_cast<std::uint32_t>(std::sqrt(scene.servers));
  while (scene.servers % rows != 0) --rows;
  return {scene.servers / rows, rows, scene.bounds, scene.tree.branching, static_cast<float>(scene.frame_s),
          scene.max_drift};
}

/// Reports each object and querier to the server that had it last, which hands it over if it has left.
class Host final : public Answerer {
 public:
  explicit Host(const Scene& scene)
      : plan_(plan_of(scene)), transport_(scene.connect(plan_)), parties_(plan_, *transport_) {}

  void answer(const Stage& stage, Listener* listener, Work& work) override {
    std::vector<Message> reports;
    Outbox input = input_from(stage);
    transport_->start_frame([&] { reports = parties_.run_frame(std::move(input)); });
    add(parties_.take_tally(), work);
    for (const Message& report : reports) {
      Reader reader(report);
      add(reader.list<Work>()[0], work);
      while (listener != nullptr && !reader.is_done()) {
        const std::uint32_t querier = reader.list<std::uint32_t>()[0];
        listener->hear_changes(querier, {reader.list<std::uint32_t>(), reader.list<std::uint32_t>()});
      }
    }
  }

 private:
  Outbox input_from(const Stage& stage) {
    owners_.resize(stage.balls().size(), nobody);
    reported_.resize(stage.balls().size());
    ++frame_;
    std::vector<std::vector<ObjectState>> objects(plan_.servers());
    stage.each_change([&](std::uint32_t object) {
      if (std::exchange(reported_[object], frame_) == frame_) return;
      const lod::Ball& ball = stage.balls()[object];
      const Address next = stage.exists(object) ? plan_.server_at(ball.center) : nobody;
      const Address last = std::exchange(owners_[object], next);
      if (last != nobody || next != nobody)
        objects[last != nobody ? last : next].push_back({object, ball, stage.velocity(object)});
    });
    querier_servers_.resize(stage.queries().size(), nobody);
    std::vector<std::vector<QuerierState>> queriers(plan_.servers());
    for (std::uint32_t querier = 0; querier < querier_servers_.size(); ++querier) {
      const Address next = plan_.server_at(stage.queries()[querier].low);
      const Address last = std::exchange(querier_servers_[querier], next);
      queriers[last != nobody ? last : next].push_back({querier, stage.queries()[querier]});
    }
    Outbox input;
    input.reserve(plan_.servers());
    for (Address server = 0; server < plan_.servers(); ++server)
      input.push_back(message_of(plan_.host(), server, objects[server], queriers[server]));
    return input;
  }

  ClusterPlan plan_;
  std::unique_ptr<Transport> transport_;
  Parties parties_;
  std::vector<Address> owners_;
  std::vector<Address> querier_servers_;
  std::vector<std::uint32_t> reported_;
  std::uint32_t frame_ = 0;
};

}  // namespace

Address ClusterPlan::server_at(lod::Float3 place) const {
  const auto index = [](float at, float low, float high, std::uint32_t count) {
    const float share = high > low ? (at - low) / (high - low) : 0;
    return static_cast<std::uint32_t>(
        std::clamp(share * static_cast<float>(count), 0.0F, static_cast<float>(count - 1)));
  };
  return index(place.y, ground.low.y, ground.high.y, rows) * columns +
         index(place.x, ground.low.x, ground.high.x, columns);
}

std::unique_ptr<Transport> connect_in_process(const ClusterPlan& /*plan*/) {
  return std::make_unique<InProcess>();
}

Parties::Parties(const ClusterPlan& plan, Transport& transport) : plan_(plan), transport_(transport) {
  for (Address address = 0; address < plan.servers(); ++address) {
    if (transport.is_here(address)) servers_.emplace_back(plan, address);
  }
  if (transport.is_here(plan.discovery())) discovery_.emplace(plan);
}

/// No party sends another more than one message in a round, so this order is the same over any transport.
std::vector<Message> Parties::exchange(Outbox out) {
  std::vector<Message> in = transport_.exchange(std::move(out));
  std::ranges::sort(in, {}, [](const Message& message) { return std::pair(message.to, message.from); });
  return in;
}

Outbox Parties::run_round(const std::vector<Message>& in, void (Server::*round)(Inbox, Outbox&)) {
  Outbox out;
  for (Server& server : servers_) {
    const std::size_t first = out.size();
    (server.*round)(inbox_of(in, server.address()), out);
    count(std::span(out).subspan(first), plan_.host(), server.tally());
  }
  return out;
}

std::vector<Message> Parties::run_frame(Outbox input) {
  std::vector<Message> in = exchange(std::move(input));
  for (const auto round : {&Server::take_input, &Server::take_migrants}) in = exchange(run_round(in, round));
  Outbox peer_lists;
  if (discovery_) discovery_->answer(in, peer_lists, discovery_tally_);
  count(peer_lists, plan_.host(), discovery_tally_);
  in = exchange(std::move(peer_lists));
  for (const auto round : {&Server::ask_peers, &Server::answer_peers, &Server::answer_queriers})
    in = exchange(run_round(in, round));
  return in;
}

std::unique_ptr<Answerer> make_cluster(const Scene& scene) {
  return std::make_unique<Host>(scene);
}

}  // namespace lodbench::interest
