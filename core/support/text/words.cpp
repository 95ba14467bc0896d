#include "core/support/text/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace lodbench {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == to[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
  return "'" + joined(split(word, '\''), R"('\'')") + "'";
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
  return text.substr(0, text.find_last_not_of(blank) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

Words split(std::string_view text, char separator) {
  Words words;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    words.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

std::string joined(const Words& words, std::string_view separator) {
  return fmt::format("{}", fmt::join(words, separator));
}

std::string shortened(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  while (most > 0 && static_cast<unsigned char>(text[most]) >> 6U == 2) --most;
  return fmt::format("{}...", text.substr(0, most));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string suggestion(std::string_view word, const Words& options) {
  if (options.empty()) return "there are none to choose from";
  const std::string lower = lower_case(word.substr(0, 100));
  const auto distance = [&lower](const std::string& option) {
    const std::string candidate = lower_case(option.substr(0, 100));
    // A name that only lacks its unit, as "duration" does, is as good as a slip of one letter.
    const bool lacks_end = lower.size() >= 3 && candidate.starts_with(lower) && candidate != lower;
    return lacks_end ? 1 : edit_distance(lower, candidate);
  };
  const std::string& nearest = *std::ranges::min_element(options, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(lower.size() / 3, lower.size() > 2 ? 2 : 1)) {
    return fmt::format("did you mean \"{}\"?", nearest);
  }
  return "choose from " + shortened(joined(options, ", "), 400);
}

std::string field_place(std::string_view parent, std::string_view key) {
  return fmt::format("{}{}{}", parent, parent.empty() ? "" : ".", shortened(key, 80));
}

std::string item_place(std::string_view parent, std::size_t index) {
  return fmt::format("{}[{}]", parent, index);
}

std::string file_name_for(std::string_view name) {
  std::string safe = shortened(name, 120);
  for (char& letter : safe) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x80 && std::isalnum(code) == 0 && letter != '-' && letter != '.' && letter != '=') letter = '_';
  }
  if (safe.empty() || safe[0] == '.' || safe[0] == '-') safe.insert(0, "_");
  return safe;
}

std::string shell_line(const Words& arguments) {
  Words quoted(arguments.size());
  std::ranges::transform(arguments, quoted.begin(), shell_word);
  return joined(quoted, " ");
}

}  // namespace lodbench
