// The rungs of detail on which the distance methods put an entity, and how far each reaches.
#pragma once

#include <optional>

#include "scenarios/market/terms.hpp"

namespace lodbench::market {

/// What the distance methods can be tuned by.
struct LadderSettings {
  /// For `distance`: how far away a person still exists.
  float reach_m = 0;
  /// Each rung reaches this many times as far as the one above it.
  std::optional<float> spacing;
  /// The share by which an entity may be too far for the rung that it has.
  float hysteresis = 0;
  /// For `frustum_fill`: what is outside the frustum counts as this many times as far.
  float behind_factor = 1;
  /// The frustum is widened by this angle on each side.
  float margin_rad = 0;
  /// A person in the frustum who is behind a stall counts as this many times as far.
  float hidden_factor = 1;
  /// For all rungs but the last, a person who is not seen counts as this many times as far again.
  float unseen_factor = 1;
  /// Likewise one who stands still.
  float standing_factor = 1;
  /// If set, the rungs are the best buys by the terms, for a person whose weight falls with this power of the distance.
  std::optional<float> falloff;
};

struct Ladder {
  struct Rung {
    Levels levels;
    /// How far it reaches, as a share of how far the last does.
    float share = 1;
    Usage cost{};
  };

  /// From the highest. Beyond the last, a person does not exist.
  std::vector<Rung> rungs;
  /// Parked things cost little, so they are kept this many times as far out as people, in all directions.
  float parked_reach = 4;
};

/// `usual_spacing` is for the seven fixed rungs, if the settings have none.
Ladder make_ladder(const Terms& terms, const LadderSettings& settings, float usual_spacing);

}  // namespace lodbench::market
