#include "lodbench/value.hpp"

#include <algorithm>

namespace lodbench {

Record::Record(std::initializer_list<Field> fields) : fields_(fields) {}

const Value& Record::operator[](std::string_view key) const {
  static const Value null;
  const Value* value = find(key);
  return value != nullptr ? *value : null;
}

const Value* Record::find(std::string_view key) const {
  const auto found = std::ranges::find(fields_, key, &Field::key);
  return found == fields_.end() ? nullptr : &found->value;
}

Value* Record::find(std::string_view key) {
  const auto found = std::ranges::find(fields_, key, &Field::key);
  return found == fields_.end() ? nullptr : &found->value;
}

Value& Record::set(std::string_view key, Value value) {
  if (Value* existing = find(key)) return *existing = std::move(value);
  return append(std::string(key), std::move(value));
}

Value& Record::append(std::string key, Value value) {
  fields_.push_back({std::move(key), std::move(value)});
  return fields_.back().value;
}

void Record::erase(std::string_view key) {
  std::erase_if(fields_, [key](const Field& field) { return field.key == key; });
}

bool Record::empty() const {
  return fields_.empty();
}

std::size_t Record::size() const {
  return fields_.size();
}

const Field* Record::begin() const {
  return fields_.data();
}

const Field* Record::end() const {
  return fields_.data() + fields_.size();
}

bool operator==(const Record& left, const Record& right) {
  return left.size() == right.size() && std::ranges::all_of(left, [&right](const Field& field) {
           const Value* other = right.find(field.key);
           return other != nullptr && *other == field.value;
         });
}

std::optional<double> Value::optional_number() const {
  return is_number() ? std::optional(number()) : std::nullopt;
}

std::string Value::text_or(std::string_view fallback) const {
  return is_text() ? text() : std::string(fallback);
}

const List& Value::items() const {
  static const List none;
  return is_list() ? list() : none;
}

const Record& Value::fields() const {
  static const Record none;
  return is_record() ? record() : none;
}

bool operator==(const Value& left, const Value& right) {
  return left.data_ == right.data_;
}

}  // namespace lodbench
