// Reading the files that lodbench itself writes, which may have been damaged or edited since.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/text/words.hpp"
#include "lodbench/problems.hpp"
#include "lodbench/scenario.hpp"

namespace lodbench::runner {

/// A part of such a file. One that is absent reads as empty. So does one of the wrong kind, which is also reported.
class Stored {
 public:
  /// The first three must outlive this and its parts.
  Stored(const Value& value, const std::string& file, Problems& problems, std::string place = {})
      : value_(&value), file_(&file), problems_(&problems), earlier_(problems.reports()), place_(std::move(place)) {}

  /// Refuses another format, and a version newer than `version`, by name.
  [[nodiscard]] bool has_format(std::string_view format, int version) const;

  [[nodiscard]] Stored operator[](std::string_view key) const;
  /// The same, but its absence is reported too.
  [[nodiscard]] Stored required(std::string_view key) const;
  [[nodiscard]] std::vector<Stored> items() const;
  [[nodiscard]] std::vector<std::pair<std::string, Stored>> fields() const;

  [[nodiscard]] const Value& value() const { return *value_; }
  [[nodiscard]] bool exists() const { return !value_->is_null(); }
  [[nodiscard]] const Record& record() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Words texts() const;
  [[nodiscard]] std::optional<double> number() const;
  /// A whole number. `least` if it is absent or wrong.
  [[nodiscard]] std::size_t count(double least = 0, double most = 0x1p53) const;
  /// A null stands for NaN. If `count` is not 0, a list must have that many.
  [[nodiscard]] std::vector<double> numbers(std::size_t count = 0) const;
  [[nodiscard]] std::vector<Seed> seeds() const;

  void damaged(std::string_view expected) const;
  /// Nothing has been reported since the outermost part was made.
  [[nodiscard]] bool is_sound() const { return problems_->reports() == earlier_; }

 private:
  [[nodiscard]] Stored part(const Value& value, std::string place, bool is_required) const;
  void expect(bool is_so, std::string_view expected) const;
  [[nodiscard]] const List& list() const;

  const Value* value_;
  const std::string* file_;
  Problems* problems_;
  std::size_t earlier_;
  std::string place_;
  bool is_required_ = false;
};

/// Seeds beyond 2^53, which only other tools' tables have, are written as text.
List seeds_to_list(const std::vector<Seed>& seeds);

}  // namespace lodbench::runner
