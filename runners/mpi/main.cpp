// lodbench-mpi: "run" with a shard for each rank, and the merge on the first.
#include <mpi.h>

#include <chrono>
#include <iostream>
#include <sstream>
#include <thread>

#include "runners/cli/command_line.hpp"
#include "scenarios/built_in.hpp"

namespace lodbench::runner {
namespace {

/// MPI's own waits spin, which would disturb the rank that is timing.
void wait_asleep(MPI_Request& request) {
  for (int is_done = 0; MPI_Test(&request, &is_done, MPI_STATUS_IGNORE) == MPI_SUCCESS && is_done == 0;)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

void meet(MPI_Comm group) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(group, &request);
  wait_asleep(request);
}

class Ranks final : public Cluster {
 public:
  Ranks() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine_);
    MPI_Comm_rank(machine_, &own_turn_);
    MPI_Comm_size(machine_, &turns_);
  }

  [[nodiscard]] Shard shard() const override {
    return {static_cast<std::size_t>(rank_), static_cast<std::size_t>(ranks_)};
  }
  [[nodiscard]] bool has_gathered() const { return has_gathered_; }

  void wait_until_alone() override { wait_for_turn(own_turn_); }

  Words gather(const std::string& text) override {
    has_gathered_ = true;
    wait_for_turn(turns_);
    meet(MPI_COMM_WORLD);
    // In pieces, as a count is an int. An empty one is the last.
    constexpr std::size_t piece_bytes = 1U << 24U;
    if (rank_ != 0) {
      for (std::size_t sent = 0, size = 1; size > 0; sent += size) {
        size = std::min(piece_bytes, text.size() - sent);
        MPI_Send(text.data() + sent, static_cast<int>(size), MPI_CHAR, 0, 0, MPI_COMM_WORLD);
      }
      return {};
    }
    Words texts{text};
    std::string piece(piece_bytes, '\0');
    for (int rank = 1; rank < ranks_; ++rank) {
      texts.emplace_back();
      for (int size = 1; size > 0; texts.back().append(piece, 0, static_cast<std::size_t>(size))) {
        MPI_Status status;
        MPI_Recv(piece.data(), static_cast<int>(piece.size()), MPI_CHAR, rank, 0, MPI_COMM_WORLD, &status);
        MPI_Get_count(&status, MPI_CHAR, &size);
      }
    }
    return texts;
  }

 private:
  void wait_for_turn(int turn) {
    for (; turns_begun_ <= turn; ++turns_begun_) meet(machine_);
  }

  int rank_ = 0;
  int ranks_ = 1;
  MPI_Comm machine_ = MPI_COMM_NULL;
  int own_turn_ = 0;
  int turns_ = 1;
  int turns_begun_ = 0;
  bool has_gathered_ = false;
};

/// Only the first rank speaks, and only its exit code can be other than 0, as any such code ends the whole job.
int run_on_ranks(const Words& arguments) {
  Ranks ranks;
  const bool is_first = ranks.shard().index == 0;
  std::ostringstream said;
  const Streams streams = is_first ? Streams{std::cout, std::cerr, {}, {}} : Streams{said, said, {}, {}};
  ExitCode code = ExitCode::pass;
  if (is_first || (arguments.size() > 1 && arguments[1] == "run"))
    code = run_command_line(arguments, built_in_scenarios(), streams, &ranks);
  // A rank that gave up still takes part, and sends its reason in place of its trials.
  if (!ranks.has_gathered()) ranks.gather(" " + said.str());
  return is_first ? static_cast<int>(code) : 0;
}

}  // namespace
}  // namespace lodbench::runner

int main(int argc, char** argv) try {
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  const int code = lodbench::runner::run_on_ranks({argv, argv + argc});
  MPI_Finalize();
  return code;
} catch (const std::exception& error) {
  std::cerr << "lodbench-mpi: " << error.what() << '\n';
  return 4;
}
