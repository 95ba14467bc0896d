// All that the proxy works out about a scene before its runs, which then share it.
#pragma once

#include "scenarios/crowd/proxy/laws.hpp"
#include "scenarios/crowd/proxy/necks.hpp"
#include "scenarios/crowd/proxy/places.hpp"
#include "scenarios/crowd/proxy/signposts.hpp"

namespace lodbench::crowd {

struct Atlas {
  /// At least one of the scene's agents must be able to travel unseen.
  Atlas(const Scene& scene, const ParallelFor& parallel_for) : Atlas(scene, *terrain_of(scene.layout), parallel_for) {}

  Kind typical;
  Places places;
  Necks necks;
  Laws laws;
  /// On a level.
  std::optional<Signposts> signposts;

 private:
  Atlas(const Scene& scene, const Terrain& terrain, const ParallelFor& parallel_for)
      : typical(typical_kind(scene.layout)),
        places(scene.layout, terrain, typical.settings.radius, scene.proxy.place_radii * typical.settings.radius),
        necks(scene.layout, terrain, typical.settings.radius, widest_neck_radii * typical.settings.radius),
        laws(measure_laws(scene, typical, necks.all(), parallel_for)) {
    if (scene.layout.level) signposts.emplace(scene.layout.level->mesh, parallel_for);
  }
};

}  // namespace lodbench::crowd
