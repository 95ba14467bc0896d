// Small pieces of messages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lodbench {

using Words = std::vector<std::string>;

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
Words split(std::string_view text, char separator);
std::string joined(const Words& words, std::string_view separator);
/// Cut to about `most` bytes, with "..." to show it.
std::string shortened(std::string_view text, std::size_t most);
/// Such as "1 seed" and "16 seeds".
std::string counted(std::size_t count, std::string_view noun);

/// `did you mean "cars"?` if an option is close to `word`, and otherwise the options.
std::string suggestion(std::string_view word, const Words& options);

/// Places in a JSON file, such as `gates[0].metric`.
std::string field_place(std::string_view parent, std::string_view key);
std::string item_place(std::string_view parent, std::size_t index);

/// A name that is safe as one part of a path.
std::string file_name_for(std::string_view name);

/// A command line that a POSIX shell reads back as these arguments.
std::string shell_line(const Words& arguments);

/// The `name` of each element.
template <typename Range>
Words names_of(const Range& range) {
  Words names;
  for (const auto& element : range) names.push_back(element.name);
  return names;
}

/// The element with this `name`, or null.
template <typename Range>
auto* find_named(Range& range, std::string_view name) {
  for (auto& element : range) {
    if (element.name == name) return &element;
  }
  return static_cast<decltype(&*range.begin())>(nullptr);
}

}  // namespace lodbench
