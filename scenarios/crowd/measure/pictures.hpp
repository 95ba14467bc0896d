// What a trace and a replay show of a run.
#pragma once

#include "scenarios/crowd/methods/mover.hpp"

namespace lodbench::crowd {

Record frame_of(const Scene& scene, const Population& population, const Mover& mover,
                std::span<const lod::Viewer> viewers);
/// A level is drawn from above, as the rim of its mesh with its doors.
Scenery scenery_of(const Scene& scene, const Terrain& terrain);

}  // namespace lodbench::crowd
