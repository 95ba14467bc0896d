#include "scenarios/market/skeleton.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numbers>
#include <utility>

#include "core/support/portable_math.hpp"
#include "scenarios/market/grounds.hpp"

namespace lodbench::market {
namespace {

using lod::Float3;
using Column = std::array<float, 4>;

constexpr float hip_height_m = 1;
constexpr float longest_bone_m = 0.5F;
/// A bone's length, as a share of its parent's.
constexpr float taper = 0.75F;
constexpr double swing_rad = 0.5;
constexpr float skin_m = 0.05F;

std::uint32_t parent_of(std::uint32_t bone) {
  return bone == 0 ? 0 : (bone - 1) / 2;
}

/// The bone itself if it is among the first `kept`, and else its nearest ancestor that is.
std::uint32_t carrier_of(std::uint32_t bone, std::uint32_t kept) {
  while (bone >= kept) bone = parent_of(bone);
  return bone;
}

Float3 draw_direction(Draws& draws) {
  const Float3 point{draws.next() - 0.5F, draws.next() - 0.5F, draws.next() - 0.5F};
  return (1 / std::max(length(point), 1e-6F)) * point;
}

/// `shift` is 1 for a point, and 0 for a direction.
Column times(const Skeleton::Transform& by, Float3 vector, float shift) {
  Column result;
  for (std::size_t k = 0; k < result.size(); ++k)
    result[k] = by[0][k] * vector.x + by[1][k] * vector.y + by[2][k] * vector.z + by[3][k] * shift;
  return result;
}

Float3 point_of(const Column& column) {
  return {column[0], column[1], column[2]};
}

/// The columns of the rotation that lies between two quaternions.
std::array<Float3, 3> turn_between(const Column& from, const Column& to, float share) {
  Column blend;
  for (std::size_t k = 0; k < blend.size(); ++k) blend[k] = from[k] + share * (to[k] - from[k]);
  const auto [x, y, z, w] = blend;
  const float s = 2 / (x * x + y * y + z * z + w * w);
  return {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
           {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
           {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}};
}

}  // namespace

Skeleton::Skeleton(std::uint32_t bones, std::uint32_t vertices) : bones_(bones) {
  assert(bones >= fewest_bones && bones <= most_bones);
  float length_m = longest_bone_m / taper;
  for (std::uint32_t bone = 0; bone < bones; ++bone) {
    std::uint32_t counter = 0;
    Draws draws{0, bone, counter};
    if (bone > 0 && std::has_single_bit(bone + 1)) length_m *= taper;
    bones_[bone].joint =
        bone == 0 ? Float3{0, 0, hip_height_m} : bones_[parent_of(bone)].joint + length_m * draw_direction(draws);
    const Float3 axis = draw_direction(draws);
    const double lag = draws.next();
    for (std::uint32_t key = 0; key < keys; ++key) {
      const double half_angle = swing_rad / 2 * portable::sin(2 * std::numbers::pi * (lag + 1.0 * key / keys));
      const Float3 part = static_cast<float>(portable::sin(half_angle)) * axis;
      bones_[bone].turns[key] = {part.x, part.y, part.z, static_cast<float>(portable::cos(half_angle))};
    }
  }
  for (const Bones level : {Bones::all, Bones::half, Bones::quarter, Bones::eighth}) {
    meshes_[index(level)] = make_mesh(level, vertices >> index(level));
    stiffness_[index(level)] = measure_stiffness(level);
  }
}

/// Each vertex lies by a joint, and follows the bone that carries it and three of that one's ancestors.
std::vector<Skeleton::Vertex> Skeleton::make_mesh(Bones level, std::uint32_t vertices) const {
  std::vector<Vertex> mesh(vertices);
  std::uint32_t counter = 0;
  Draws draws{1, 0, counter};
  for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
    const auto nearest = static_cast<std::uint32_t>(vertex * bones_.size() / vertices);
    mesh[vertex] = {bones_[nearest].joint + skin_m * draw_direction(draws), {}, {0.7F, 0.2F, 0.07F, 0.03F}};
    std::uint32_t bone = carrier_of(nearest, bones_at(level));
    for (std::uint16_t& follows : mesh[vertex].bones)
      follows = static_cast<std::uint16_t>(std::exchange(bone, parent_of(bone)));
  }
  return mesh;
}

float Skeleton::measure_stiffness(Bones level) const {
  std::vector<Transform> full;
  std::vector<Transform> cheap;
  double sum_m = 0;
  for (std::uint32_t key = 0; key < keys; ++key) {
    place_bones(Bones::all, static_cast<float>(key) / keys, full);
    place_bones(level, static_cast<float>(key) / keys, cheap);
    for (std::uint32_t bone = 0; bone < bones_.size(); ++bone) {
      sum_m += length(point_of(times(full[bone], bones_[bone].joint, 1)) -
                      point_of(times(cheap[carrier_of(bone, bones_at(level))], bones_[bone].joint, 1)));
    }
  }
  return static_cast<float>(sum_m / (keys * static_cast<double>(bones_.size()) * body_radius_m));
}

void Skeleton::place_bones(Bones level, float phase, std::vector<Transform>& placed) const {
  assert(phase >= 0 && phase < 1);
  constexpr Transform unmoved{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {}}};
  const auto key = static_cast<std::uint32_t>(phase * keys);
  const float share = phase * keys - static_cast<float>(key);
  placed.resize(bones_.size());
  for (std::uint32_t bone = 0; bone < bones_at(level); ++bone) {
    const auto& [joint, turns] = bones_[bone];
    const auto [x, y, z] = turn_between(turns[key], turns[(key + 1) % keys], share);
    // It turns about its own joint, and then moves as its parent does.
    const Float3 shift = joint - (joint.x * x + joint.y * y + joint.z * z);
    const Transform& parent = bone == 0 ? unmoved : placed[parent_of(bone)];
    placed[bone] = {times(parent, x, 0), times(parent, y, 0), times(parent, z, 0), times(parent, shift, 1)};
  }
}

float Skeleton::pose(Bones level, float phase, Posed& posed) const {
  place_bones(level, phase, posed.bones);
  posed.vertices.resize(meshes_[0].size());
  float top_m = 0;
  auto skinned = posed.vertices.begin();
  for (const Vertex& vertex : meshes_[index(level)]) {
    Transform blend{};
    for (std::size_t i = 0; i < vertex.bones.size(); ++i) {
      const Transform& bone = posed.bones[vertex.bones[i]];
      for (std::size_t column = 0; column < blend.size(); ++column) {
        for (std::size_t k = 0; k < blend[column].size(); ++k) blend[column][k] += vertex.weights[i] * bone[column][k];
      }
    }
    *skinned = times(blend, vertex.position, 1);
    top_m = std::max(top_m, (*skinned++)[2]);
  }
  return top_m;
}

}  // namespace lodbench::market
