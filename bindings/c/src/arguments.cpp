#include "bindings/c/src/arguments.hpp"

#include <array>
#include <charconv>
#include <numbers>

#include "core/support/portable_math.hpp"

namespace lodbench::c_api {
namespace {

std::string shown_number(double number) {
  std::array<char, 32> text{};
  const int digits = number == std::floor(number) ? 10 : 6;
  return {text.data(), std::to_chars(text.data(), &text.back(), number, std::chars_format::general, digits).ptr};
}

bool is_within(lod_vec3 vector, float most) {
  return std::abs(vector.x) <= most && std::abs(vector.y) <= most && std::abs(vector.z) <= most;
}

}  // namespace

void refuse(lod_status status, const Name& name, const std::string& fault) {
  std::string message = name.argument;
  if (name.index != Name::no_index) message += '[' + std::to_string(name.index) + ']';
  if (name.field != nullptr) message += std::string(".") + name.field;
  throw Refusal{status, message + ' ' + fault};
}

void refuse_range(const Name& name, double value, double least, double most) {
  refuse(LOD_BAD_ARGUMENT, name,
         "is " + shown_number(value) + ", and must be from " + shown_number(least) + " to " + shown_number(most));
}

std::string shown(lod_vec3 point) {
  return '(' + shown_number(point.x) + ", " + shown_number(point.y) + ", " + shown_number(point.z) + ')';
}

lod::Float3 checked_vector(const Name& name, lod_vec3 vector, float most) {
  if (!is_within(vector, most))
    refuse(LOD_BAD_ARGUMENT, name, "is " + shown(vector) + ", and each part must be within " + shown_number(most));
  return from_c(vector);
}

std::span<const lod_vec3> checked_vectors(const char* name, const lod_vec3* vectors, std::size_t count, float most) {
  const std::span<const lod_vec3> all = array(name, vectors, count);
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_within(all[i], most)) checked_vector({name, i}, all[i], most);
  }
  return all;
}

std::span<const std::uint32_t> checked_numbers(const char* name, const std::uint32_t* numbers, std::size_t count,
                                               std::uint32_t limit) {
  const std::span<const std::uint32_t> all = array(name, numbers, count);
  for (std::size_t i = 0; i < count; ++i) {
    if (all[i] >= limit)
      refuse(LOD_BAD_ARGUMENT, {name, i},
             "is " + std::to_string(all[i]) + ", and must be below " + std::to_string(limit));
  }
  return all;
}

void read_viewers(std::span<const lod_viewer> given, std::vector<lod::Viewer>& viewers) {
  viewers.clear();
  for (const lod_viewer& viewer : given) {
    const Name name("viewers", viewers.size());
    const lod::Float3 facing = checked_vector(name.dot("facing"), viewer.facing);
    if (length(facing) < 1e-6F) refuse(LOD_BAD_ARGUMENT, name.dot("facing"), "has no length");
    const double half_angle = within(name.dot("angle_degrees"), viewer.angle_degrees, 0, 360) * std::numbers::pi / 360;
    viewers.push_back({.position = checked_vector(name.dot("position"), viewer.position),
                       .velocity = checked_vector(name.dot("velocity"), viewer.velocity, LOD_MOST_RATE),
                       .facing = (1 / length(facing)) * facing,
                       .half_angle_sine = static_cast<float>(portable::sin(half_angle)),
                       .half_angle_cosine = static_cast<float>(portable::cos(half_angle)),
                       .view_range = within(name.dot("range"), viewer.range, 0, LOD_MOST_METRES)});
  }
}

}  // namespace lodbench::c_api
