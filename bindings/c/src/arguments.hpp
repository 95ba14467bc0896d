// Checks of arguments, and their conversion to and from the C++ types. Each check returns what it was given.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "bindings/c/src/calls.hpp"
#include "lodbench/update_rate.hpp"

namespace lodbench::c_api {

inline constexpr float endless = std::numeric_limits<float>::infinity();

/// An argument, an item of one, or a field of that: `viewers[2].range`. It is only spelled out for a message.
struct Name {
  static constexpr std::size_t no_index = ~std::size_t{0};

  Name(const char* whole, std::size_t item = no_index, const char* part = nullptr)
      : argument(whole), index(item), field(part) {}
  [[nodiscard]] Name dot(const char* part) const { return {argument, index, part}; }

  const char* argument;
  std::size_t index;
  const char* field;
};

/// The message is the name, a space and `fault`.
[[noreturn]] void refuse(lod_status status, const Name& name, const std::string& fault);
[[noreturn]] void refuse_range(const Name& name, double value, double least, double most);
std::string shown(lod_vec3 point);

template <typename Number>
Number within(const Name& name, Number value, std::type_identity_t<Number> least, std::type_identity_t<Number> most) {
  if (!(value >= least && value <= most))
    refuse_range(name, static_cast<double>(value), static_cast<double>(least), static_cast<double>(most));
  return value;
}

template <typename Item>
Item& required(const char* name, Item* item) {
  if (item == nullptr) refuse(LOD_BAD_ARGUMENT, name, "is null");
  return *item;
}

template <typename Item>
std::span<Item> array(const char* name, Item* items, std::size_t count, std::size_t most = LOD_MOST_ITEMS) {
  if (count > most)
    refuse(LOD_BAD_ARGUMENT, name, "has " + std::to_string(count) + " items; the limit is " + std::to_string(most));
  if (items == nullptr && count > 0) refuse(LOD_BAD_ARGUMENT, name, "is null");
  return {items, count};
}

/// Null stands for the defaults.
template <typename Settings>
Settings or_defaults(const Settings* given, lod_status (*fill)(Settings*)) {
  Settings settings{};
  fill(&settings);
  return given != nullptr ? *given : settings;
}

inline lod::Float3 from_c(lod_vec3 vector) {
  return {vector.x, vector.y, vector.z};
}

inline lod_vec3 to_c(lod::Float3 vector) {
  return {vector.x, vector.y, vector.z};
}

/// No part is larger than `most`.
lod::Float3 checked_vector(const Name& name, lod_vec3 vector, float most = LOD_MOST_METRES);
std::span<const lod_vec3> checked_vectors(const char* name, const lod_vec3* vectors, std::size_t count,
                                          float most = LOD_MOST_METRES);
/// The caller's own numbers for entities, objects or doors.
std::span<const std::uint32_t> checked_numbers(const char* name, const std::uint32_t* numbers, std::size_t count,
                                               std::uint32_t limit = LOD_MOST_ITEMS);
/// Replaces `viewers`.
void read_viewers(std::span<const lod_viewer> given, std::vector<lod::Viewer>& viewers);

/// An array of velocities that may be null.
class Velocities {
 public:
  Velocities(const lod_vec3* given, std::size_t count)
      : given_(checked_vectors("velocities", given, given == nullptr ? 0 : count, LOD_MOST_RATE)) {}

  lod::Float3 operator[](std::size_t index) const { return given_.empty() ? lod::Float3() : from_c(given_[index]); }

 private:
  std::span<const lod_vec3> given_;
};

/// The end of a function that returns a list.
template <typename List, typename Item, typename Convert = std::identity>
void write_list(const List& list, Item* items, std::uint32_t capacity, std::uint32_t* count, Convert convert = {}) {
  required("count", count) = static_cast<std::uint32_t>(within<std::size_t>("the list's length", list.size(), 0, ~0U));
  if (list.size() > capacity)
    refuse(LOD_TOO_SMALL, "capacity",
           "is " + std::to_string(capacity) + ", and the list has " + std::to_string(*count));
  std::ranges::transform(list, array("items", items, list.size(), capacity).begin(), convert);
}

}  // namespace lodbench::c_api
