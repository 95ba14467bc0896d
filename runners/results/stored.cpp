#include "runners/results/stored.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "core/support/text/numbers.hpp"

namespace lodbench::runner {

bool Stored::has_format(const Value& document, std::string_view format, int version) {
  const std::string found = document["format"].text_or("");
  const double found_version = document["format_version"].optional_number().value_or(0);
  if (found != format) {
    const char* remedy = found == "lodbench-result" ? "make one from it with \"lodbench accept\"" : "check the path";
    problems_.add(
        {file_, "",
         fmt::format("this is {} a {} file; {}", found.empty() ? "not" : "a " + found + " file, not", format, remedy)});
  } else if (found_version > version) {
    problems_.add({file_, "",
                   fmt::format("it has {} version {}, and this lodbench reads up to version {}; upgrade lodbench",
                               format, exact_text(found_version), version)});
  } else if (!(found_version >= 1)) {
    damaged("format_version", "a number");
  }
  return is_sound();
}

void Stored::damaged(const std::string& place, std::string_view expected) {
  problems_.add(
      {file_, place, fmt::format("expected {}; the file is damaged, so restore it or make it again", expected)});
}

std::string Stored::text(const Value& value, const std::string& place) {
  if (!value.is_text()) damaged(place, "a text");
  return value.text_or("");
}

const List& Stored::list(const Value& value, const std::string& place) {
  if (!value.is_list()) damaged(place, "a list");
  return value.items();
}

const Record& Stored::record(const Value& value, const std::string& place) {
  if (!value.is_record()) damaged(place, "an object");
  return value.fields();
}

std::vector<double> Stored::numbers(const Value& value, const std::string& place, std::size_t count) {
  std::vector<double> numbers;
  for (const Value& item : list(value, place)) {
    if (!item.is_number() && !item.is_null()) damaged(place, "only numbers");
    numbers.push_back(item.optional_number().value_or(std::numeric_limits<double>::quiet_NaN()));
  }
  if (count != 0 && value.is_list() && numbers.size() != count)
    damaged(place, fmt::format("{} numbers, one for each seed", count));
  return numbers;
}

std::vector<Seed> Stored::seeds(const Value& value, const std::string& place) {
  std::vector<Seed> seeds;
  for (const Value& item : list(value, place)) {
    const std::string digits = item.is_number() ? exact_text(item.number()) : item.text_or("");
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), seeds.emplace_back());
    if (error != std::errc() || end != digits.data() + digits.size()) damaged(place, "whole numbers of 0 or more");
  }
  return seeds;
}

List seeds_to_list(const std::vector<Seed>& seeds) {
  List list;
  for (const Seed seed : seeds)
    list.push_back(static_cast<double>(seed) > largest_whole ? Value(fmt::to_string(seed)) : Value(seed));
  return list;
}

}  // namespace lodbench::runner
