// The crowd's cost by kernel, by threads and by size.
#include "runners/microbench/crowd/race.hpp"

int main() {
  using namespace lodbench::microbench;
  constexpr auto orca = lodbench::lod::Avoidance::orca;
  for (const CrowdScene& scene : {ring(1000), field(10'000, 400), four_blocks()})
    race({ours(scene, orca, Kernel::scalar), ours(scene, orca, Kernel::avx2), ours(scene, orca, Kernel::best)});

  const CrowdScene longer = field(10'000, 1200);
  race({ours(longer, orca, Kernel::best), ours(longer, orca, Kernel::best, 2)});
  const CrowdScene small = field(10'000, 100);
  const CrowdScene large = field(1'000'000, 100);
  race({ours(small, orca, Kernel::best), ours(large, orca, Kernel::best)});
}
