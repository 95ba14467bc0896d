// Skeletal animation, which makes a person as dear as a game's. A pose samples a looping clip for each bone, chains the
// bones' transforms, and skins a mesh with four weights a vertex. Each level below the highest halves the bones and the
// vertices: the bones that are left out, which are the outermost, stay rigid on their parents.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "lodbench/vectors.hpp"
#include "scenarios/market/levels.hpp"

namespace lodbench::market {

class Skeleton {
 public:
  static constexpr std::uint32_t fewest_bones = 8;
  static constexpr std::uint32_t most_bones = 1024;

  /// A rotation and then a shift, as four columns. Their fourth numbers only pad them to a vector's width.
  using Transform = std::array<std::array<float, 4>, 4>;
  /// What posing writes. One serves any number of people, one after another.
  struct Posed {
    std::vector<Transform> bones;
    std::vector<std::array<float, 4>> vertices;
  };

  /// The skeleton, its clip and its meshes are made up, and depend on these two numbers alone.
  Skeleton(std::uint32_t bones, std::uint32_t vertices);

  [[nodiscard]] std::uint32_t bones_at(Bones level) const {
    return static_cast<std::uint32_t>(bones_.size()) >> index(level);
  }
  [[nodiscard]] std::uint32_t vertices_at(Bones level) const {
    return static_cast<std::uint32_t>(meshes_[index(level)].size());
  }
  /// How far a joint is from where all the bones would put it, in body radii. It is the mean over joints and the clip.
  [[nodiscard]] float stiffness(Bones level) const { return stiffness_[index(level)]; }

  /// `phase` is the share of the clip that has passed, from 0 up to 1. Returns the top of the skinned mesh, in metres.
  float pose(Bones level, float phase, Posed& posed) const;

 private:
  static constexpr std::uint32_t keys = 16;

  struct Bone {
    /// Its joint, in the pose to which the meshes are bound.
    lod::Float3 joint;
    /// Unit quaternions, with the real part last.
    std::array<std::array<float, 4>, keys> turns;
  };
  struct Vertex {
    lod::Float3 position;
    std::array<std::uint16_t, 4> bones;
    std::array<float, 4> weights;
  };

  void place_bones(Bones level, float phase, std::vector<Transform>& placed) const;
  [[nodiscard]] std::vector<Vertex> make_mesh(Bones level, std::uint32_t vertices) const;
  [[nodiscard]] float measure_stiffness(Bones level) const;

  /// The children of bone n are 2n + 1 and 2n + 2, so the outermost come last.
  std::vector<Bone> bones_;
  std::array<std::vector<Vertex>, index(Bones::unused)> meshes_;
  std::array<float, index(Bones::unused)> stiffness_{};
};

}  // namespace lodbench::market
