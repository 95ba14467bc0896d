// lodbench for the interest scenario, with the space servers on MPI ranks: server s is on rank s modulo their number.
// Rank 0 reads the config, hosts the objects and writes the reports. The others only serve until it says stop.
#include <mpi.h>

#include <atomic>
#include <map>
#include <mutex>
#include <numeric>

#include "lodbench/runner.hpp"
#include "scenarios/interest/distributed/cluster.hpp"
#include "scenarios/interest/interest.hpp"

namespace lodbench::interest {
namespace {

struct Command {
  enum class Kind : std::uint8_t { open, frame, close, stop };

  Kind kind;
  /// Trials may be under way at once, each with a cluster of its own.
  std::uint64_t cluster;
  ClusterPlan plan;
};

Command broadcast(Command command) {
  MPI_Bcast(&command, sizeof(command), MPI_BYTE, 0, MPI_COMM_WORLD);
  return command;
}

int from_world(int (*ask)(MPI_Comm, int*)) {
  int answer = 0;
  ask(MPI_COMM_WORLD, &answer);
  return answer;
}

std::vector<int> offsets_of(const std::vector<int>& sizes) {
  std::vector<int> offsets(sizes.size() + 1);
  std::partial_sum(sizes.begin(), sizes.end(), offsets.begin() + 1);
  return offsets;
}

class MpiTransport final : public Transport {
 public:
  /// Rank 0 gives the lock that keeps its threads' commands apart.
  MpiTransport(const Command& opening, std::mutex* turn) : opening_(opening), turn_(turn) {
    announce(Command::Kind::open, [] {});
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;
  ~MpiTransport() override {
    announce(Command::Kind::close, [] {});
  }

  [[nodiscard]] bool is_here(Address address) const override { return rank_of(address) == rank_; }
  void start_frame(const std::function<void()>& frame) override { announce(Command::Kind::frame, frame); }

  std::vector<Message> exchange(std::vector<Message> outgoing) override {
    std::ranges::stable_sort(outgoing, {}, [this](const Message& message) { return rank_of(message.to); });
    Message sent{};
    std::vector<int> sent_sizes(ranks_);
    for (const Message& message : outgoing) {
      const std::size_t before = sent.bytes.size();
      write_list(sent, std::vector{message.from, message.to});
      write_list(sent, message.bytes);
      sent_sizes[rank_of(message.to)] += static_cast<int>(sent.bytes.size() - before);
    }
    std::vector<int> sizes(ranks_);
    MPI_Alltoall(sent_sizes.data(), 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD);
    const std::vector<int> offsets = offsets_of(sizes);
    Message received{.bytes = std::vector<std::byte>(static_cast<std::size_t>(offsets.back()))};
    MPI_Alltoallv(sent.bytes.data(), sent_sizes.data(), offsets_of(sent_sizes).data(), MPI_BYTE, received.bytes.data(),
                  sizes.data(), offsets.data(), MPI_BYTE, MPI_COMM_WORLD);

    std::vector<Message> incoming;
    for (Reader reader(received); !reader.is_done();) {
      const std::vector<Address> ends = reader.list<Address>();
      incoming.push_back({ends[0], ends[1], reader.list<std::byte>()});
    }
    return incoming;
  }

 private:
  [[nodiscard]] std::size_t rank_of(Address address) const {
    return address < opening_.plan.servers() ? address % ranks_ : 0;
  }

  void announce(Command::Kind kind, const std::function<void()>& then) {
    if (turn_ == nullptr) return;
    const std::lock_guard lock(*turn_);
    broadcast({kind, opening_.cluster, opening_.plan});
    then();
  }

  Command opening_;
  std::mutex* turn_;
  std::size_t rank_ = static_cast<std::size_t>(from_world(MPI_Comm_rank));
  std::size_t ranks_ = static_cast<std::size_t>(from_world(MPI_Comm_size));
};

void serve() {
  struct Cluster {
    explicit Cluster(const Command& opening) : transport(opening, nullptr), parties(opening.plan, transport) {}
    MpiTransport transport;
    Parties parties;
  };
  std::map<std::uint64_t, Cluster> clusters;
  for (Command command = broadcast({}); command.kind != Command::Kind::stop; command = broadcast({})) {
    if (command.kind == Command::Kind::open) clusters.try_emplace(command.cluster, command);
    if (command.kind == Command::Kind::frame) clusters.at(command.cluster).parties.run_frame({});
    if (command.kind == Command::Kind::close) clusters.erase(command.cluster);
  }
}

int lead(int argc, char** argv) {
  std::mutex turn;
  std::atomic<std::uint64_t> clusters = 0;
  const Connect connect = [&](const ClusterPlan& plan) {
    return std::make_unique<MpiTransport>(Command{Command::Kind::open, clusters++, plan}, &turn);
  };
  const int code = runner_main(argc, argv, {std::make_shared<Interest>(connect)});
  broadcast({.kind = Command::Kind::stop});
  return code;
}

}  // namespace
}  // namespace lodbench::interest

int main(int argc, char** argv) {
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &threading);
  int code = 0;
  if (lodbench::interest::from_world(MPI_Comm_rank) == 0) {
    code = lodbench::interest::lead(argc, argv);
  } else {
    lodbench::interest::serve();
  }
  MPI_Finalize();
  return code;
}
