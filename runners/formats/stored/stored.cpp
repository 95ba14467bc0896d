#include "runners/formats/stored/stored.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "core/support/text/numbers.hpp"

namespace lodbench::runner {

bool Stored::has_format(std::string_view format, int version) const {
  const std::string found = value()["format"].text_or("");
  const double found_version = value()["format_version"].optional_number().value_or(0);
  if (found != format) {
    const char* remedy = found == "lodbench-result" ? "make one from it with \"lodbench accept\"" : "check the path";
    problems_->add(
        {*file_, "",
         fmt::format("this is {} a {} file; {}", found.empty() ? "not" : "a " + found + " file, not", format, remedy)});
  } else if (found_version > version) {
    problems_->add({*file_, "",
                    fmt::format("it has {} version {}, and this lodbench reads up to version {}; upgrade lodbench",
                                format, exact_text(found_version), version)});
  } else if (!(found_version >= 1)) {
    (*this)["format_version"].damaged("a number");
  }
  return is_sound();
}

void Stored::damaged(std::string_view expected) const {
  problems_->add(
      {*file_, place_, fmt::format("expected {}; the file is damaged, so restore it or make it again", expected)});
}

void Stored::expect(bool is_so, std::string_view expected) const {
  if (!is_so && (exists() || is_required_)) damaged(expected);
}

Stored Stored::part(const Value& value, std::string place, bool is_required) const {
  Stored part(value, *file_, *problems_, std::move(place));
  part.earlier_ = earlier_;
  part.is_required_ = is_required;
  return part;
}

Stored Stored::operator[](std::string_view key) const {
  return part(record()[key], field_place(place_, key), false);
}

Stored Stored::required(std::string_view key) const {
  return part(record()[key], field_place(place_, key), value_->is_record());
}

std::vector<Stored> Stored::items() const {
  std::vector<Stored> items;
  items.reserve(value_->items().size());
  for (const Value& item : list()) items.push_back(part(item, item_place(place_, items.size()), true));
  return items;
}

std::vector<std::pair<std::string, Stored>> Stored::fields() const {
  std::vector<std::pair<std::string, Stored>> fields;
  fields.reserve(value_->fields().size());
  for (const auto& [key, field] : record()) fields.emplace_back(key, part(field, field_place(place_, key), true));
  return fields;
}

const Record& Stored::record() const {
  expect(value_->is_record(), "an object");
  return value_->fields();
}

const List& Stored::list() const {
  expect(value_->is_list(), "a list");
  return value_->items();
}

bool Stored::flag() const {
  expect(value_->is_boolean(), "true or false");
  return *value_ == Value(true);
}

std::string Stored::text() const {
  expect(value_->is_text(), "a text");
  return value_->text_or("");
}

Words Stored::texts() const {
  Words texts;
  for (const Stored& item : items()) texts.push_back(item.text());
  return texts;
}

std::optional<double> Stored::number() const {
  const bool is_finite = std::isfinite(value_->optional_number().value_or(NAN));
  expect(is_finite, "a number");
  return is_finite ? value_->optional_number() : std::nullopt;
}

std::size_t Stored::count(double least, double most) const {
  const std::optional<double> given = number();
  if (given && *given >= least && *given <= most && *given == std::floor(*given))
    return static_cast<std::size_t>(*given);
  if (given) damaged(fmt::format("a whole number from {} to {}", exact_text(least), exact_text(most)));
  return static_cast<std::size_t>(least);
}

std::vector<double> Stored::numbers(std::size_t count) const {
  std::vector<double> numbers;
  for (const Value& item : list()) {
    if (!item.is_number() && !item.is_null()) damaged("only numbers");
    numbers.push_back(item.optional_number().value_or(NAN));
  }
  if (count != 0 && value_->is_list() && numbers.size() != count) damaged(counted(count, "number"));
  return numbers;
}

std::vector<Seed> Stored::seeds() const {
  std::vector<Seed> seeds;
  for (const Value& item : list()) {
    const std::string digits = item.is_number() ? exact_text(item.number()) : item.text_or("");
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), seeds.emplace_back());
    if (error != std::errc() || end != digits.data() + digits.size()) damaged("whole numbers of 0 or more");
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
