// Which worlds to try next: some spread evenly over the box, and the others where the error promises to be largest.
#pragma once

#include "runners/workflows/hunt/probe.hpp"

namespace lodbench::runner {

class Proposer {
 public:
  /// `space` must outlast this.
  Proposer(const HuntSpace& space, Seed seed) : space_(space), seed_(seed) {}

  /// So many new visits, with their places but without readings. The same visits so far give the same ones.
  std::vector<Visit> propose(std::span<const Visit> visits, std::size_t count);

 private:
  Place spread_place();
  /// Some of its coordinates are moved to an end of their range, where faults like to sit.
  Place edge_place();
  Place place_near(const Place& centre, double reach);
  /// Empty if the errors so far look like noise.
  std::vector<Place> promising_places(std::span<const Visit> visits, std::size_t count);
  double draw();

  const HuntSpace& space_;
  Seed seed_;
  std::uint64_t draws_ = 0;
  std::uint64_t spread_ = 0;
  std::uint64_t unguided_ = 0;
};

}  // namespace lodbench::runner
