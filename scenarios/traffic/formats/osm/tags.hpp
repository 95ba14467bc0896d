// The tags of an OpenStreetMap object, and the notations that many of them share.
#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/from_chars.hpp"
#include "core/support/text/words.hpp"

namespace lodbench::traffic {

/// Gives the value of the tag with this key; empty if the object lacks it.
using TagLookup = std::function<std::string_view(std::string_view key)>;

/// A direction of travel on a way: `forward` follows the order of its nodes.
enum class Along : bool { forward, backward };

inline Along opposite(Along along) {
  return along == Along::forward ? Along::backward : Along::forward;
}

/// The key that applies to one direction alone, such as "maxspeed:backward".
inline std::string key_along(std::string_view key, Along along) {
  return std::string(key).append(along == Along::forward ? ":forward" : ":backward");
}

inline bool is_one_of(std::string_view value, std::initializer_list<std::string_view> options) {
  return std::ranges::find(options, value) != options.end();
}

/// The items of a value such as "Bus; taxi" or "yes||no", trimmed and in lower case. An empty value has none.
inline Words items_of(std::string_view value, char separator) {
  Words items = value.empty() ? Words() : split(lower_case(value), separator);
  for (std::string& item : items) item = std::string(trimmed(item));
  return items;
}

/// The number that `text` starts with, if it is at least 1 and below 1000.
inline std::optional<double> leading_number(std::string_view text) {
  double value = 0;
  const std::errc error = number_from_chars(text.data(), text.data() + text.size(), value).ec;
  return error == std::errc() && value >= 1 && value < 1000 ? std::optional(value) : std::nullopt;
}

}  // namespace lodbench::traffic
