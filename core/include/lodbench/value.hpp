// A tree of plain data: what a config gives a scenario, and what a scenario reports back.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace lodbench {

class Value;
struct Field;

using List = std::vector<Value>;

/// Named values, in the order in which they were first set.
class Record {
 public:
  // These are defined below, where Field is complete.
  Record();
  Record(const Record& other);
  Record(Record&& other) noexcept;
  Record& operator=(const Record& other);
  Record& operator=(Record&& other) noexcept;
  ~Record();
  Record(std::initializer_list<Field> fields);

  /// The value of `key`, or a null value.
  [[nodiscard]] const Value& operator[](std::string_view key) const;
  /// The value of `key`, or a null pointer. Pointers and references to values last until a key is added or erased.
  [[nodiscard]] const Value* find(std::string_view key) const;
  [[nodiscard]] Value* find(std::string_view key);

  /// Replaces the value of `key`, or adds it.
  Value& set(std::string_view key, Value value);
  /// Adds a key that is known to be new, without searching for it.
  Value& append(std::string key, Value value);
  /// Does nothing if there is no such key.
  void erase(std::string_view key);

  [[nodiscard]] bool empty() const;
  [[nodiscard]] std::size_t size() const;
  /// The fields, in their order.
  [[nodiscard]] const Field* begin() const;
  [[nodiscard]] const Field* end() const;

  /// The order of the keys does not matter.
  friend bool operator==(const Record& left, const Record& right);

 private:
  std::vector<Field> fields_;
};

/// Null, a boolean, a number, a text, a list or a record. Whole numbers are exact up to 2^53.
/// Asking a value for a kind that it is not is a programmer error, and throws std::bad_variant_access.
class Value {
 public:
  Value() = default;
  Value(bool value) : data_(value) {}
  template <typename Number>
    requires std::integral<Number> || std::floating_point<Number>
  Value(Number value) : data_(static_cast<double>(value)) {}
  Value(const char* value) : data_(std::string(value)) {}
  Value(std::string_view value) : data_(std::string(value)) {}
  Value(std::string value) : data_(std::move(value)) {}
  Value(List value) : data_(std::move(value)) {}
  Value(Record value) : data_(std::move(value)) {}
  /// Null if `value` is empty.
  template <typename T>
  Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}

  [[nodiscard]] bool is_null() const { return std::holds_alternative<std::monostate>(data_); }
  [[nodiscard]] bool is_boolean() const { return std::holds_alternative<bool>(data_); }
  [[nodiscard]] bool is_number() const { return std::holds_alternative<double>(data_); }
  [[nodiscard]] bool is_text() const { return std::holds_alternative<std::string>(data_); }
  [[nodiscard]] bool is_list() const { return std::holds_alternative<List>(data_); }
  [[nodiscard]] bool is_record() const { return std::holds_alternative<Record>(data_); }

  /// Each of these needs the value to be of its kind. References last as long as the value.
  [[nodiscard]] bool boolean() const { return std::get<bool>(data_); }
  [[nodiscard]] double number() const { return std::get<double>(data_); }
  /// The number, cut towards zero. It must fit into `Integer`.
  template <std::integral Integer = std::int64_t>
  [[nodiscard]] Integer integer() const {
    return static_cast<Integer>(number());
  }
  [[nodiscard]] const std::string& text() const { return std::get<std::string>(data_); }
  [[nodiscard]] const List& list() const { return std::get<List>(data_); }
  [[nodiscard]] List& list() { return std::get<List>(data_); }
  [[nodiscard]] const Record& record() const { return std::get<Record>(data_); }
  [[nodiscard]] Record& record() { return std::get<Record>(data_); }

  /// The number, or nothing if this is any other kind.
  [[nodiscard]] std::optional<double> optional_number() const;
  /// The text, or `fallback` if this is any other kind.
  [[nodiscard]] std::string text_or(std::string_view fallback) const;
  /// The items of a list; none if this is any other kind.
  [[nodiscard]] const List& items() const;
  /// The fields of a record; none if this is any other kind.
  [[nodiscard]] const Record& fields() const;
  /// The field of a record; null if there is none, or if this is any other kind.
  [[nodiscard]] const Value& operator[](std::string_view key) const { return fields()[key]; }

  friend bool operator==(const Value& left, const Value& right);

 private:
  std::variant<std::monostate, bool, double, std::string, List, Record> data_;
};

/// One entry of a record.
struct Field {
  std::string key;
  Value value;
};

inline Record::Record() = default;
inline Record::Record(const Record& other) = default;
inline Record::Record(Record&& other) noexcept = default;
inline Record& Record::operator=(const Record& other) = default;
inline Record& Record::operator=(Record&& other) noexcept = default;
inline Record::~Record() = default;

/// A list of the elements of any range.
template <typename Range>
List to_list(const Range& range) {
  return List(range.begin(), range.end());
}

}  // namespace lodbench
