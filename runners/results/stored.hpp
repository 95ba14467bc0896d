// Reading the files that lodbench itself writes, which may have been damaged or edited since.
#pragma once

#include <string>
#include <vector>

#include "lodbench/problems.hpp"
#include "lodbench/scenario.hpp"

namespace lodbench::runner {

/// Each getter reports a value of the wrong kind, and then returns an empty one.
class Stored {
 public:
  Stored(const std::string& file, Problems& problems)
      : file_(file), problems_(problems), earlier_(problems.reports()) {}

  /// Refuses another format, and a version newer than `version`, by name.
  bool has_format(const Value& document, std::string_view format, int version);

  std::string text(const Value& value, const std::string& place);
  const List& list(const Value& value, const std::string& place);
  const Record& record(const Value& value, const std::string& place);
  /// A null stands for NaN. If `count` is not 0, there must be that many.
  std::vector<double> numbers(const Value& value, const std::string& place, std::size_t count = 0);
  std::vector<Seed> seeds(const Value& value, const std::string& place);

  void damaged(const std::string& place, std::string_view expected);
  [[nodiscard]] bool is_sound() const { return problems_.reports() == earlier_; }

 private:
  const std::string& file_;
  Problems& problems_;
  std::size_t earlier_;
};

/// Seeds beyond 2^53, which only other tools' tables have, are written as text.
List seeds_to_list(const std::vector<Seed>& seeds);

}  // namespace lodbench::runner
