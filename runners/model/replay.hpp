// Frames, packed small enough for a result and its page. docs/results.md describes the record.
#pragma once

#include <span>

#include "lodbench/figures.hpp"
#include "lodbench/value.hpp"

namespace lodbench::runner {

inline constexpr std::size_t replay_frames = 120;
/// Of scenery, and of a map.
inline constexpr std::size_t most_segments = 6000;

/// The frames of one variant. Of many entities it keeps those whose ids are multiples of `stride`.
struct Reel {
  struct Dot {
    std::uint64_t id;
    double x;
    double y;
    std::uint8_t detail;
  };

  void add(const Record& frame);

  std::string variant;
  std::uint64_t stride = 1;
  std::vector<std::vector<Dot>> frames;
  List viewers;
  /// Where the first frame's signals stand, as x and y for each; and for each frame a letter for each, r, y or g.
  List signal_places;
  List signal_colours;
};

/// The first frame in which the entities of the two are a tenth as far apart as they get, on average. Nothing if they
/// never part.
std::optional<std::size_t> parting_frame(const Reel& one, const Reel& other);

/// Null if no entity has a position. Entities are thinned out until their frames fit in about `most_bytes`.
Value replay_record(std::span<const Reel> reels, const Scenery& scenery, double start_s, double frame_s,
                    std::size_t most_bytes);

/// Four numbers for each.
List segments_to_list(std::span<const Segment> segments);

}  // namespace lodbench::runner
