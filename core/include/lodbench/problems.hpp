// Mistakes in the input. They are collected rather than thrown, so that the user hears of all of them at once.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace lodbench {

/// One mistake, with the place where the user can find it.
struct Problem {
  /// Empty for the config that is being read.
  std::string file;
  /// A parameter's path, a line or an element. May be empty.
  std::string place;
  /// What was found, and what would work.
  std::string message;

  /// "file: place: message".
  [[nodiscard]] std::string text() const;
};

/// The mistakes found so far. For one thread at a time.
class Problems {
 public:
  /// The same problem is listed once, however often it is added.
  void add(Problem problem);
  /// The same, for a problem in the config that is being read.
  void add(std::string place, std::string message);

  [[nodiscard]] bool empty() const { return listed_.empty(); }
  /// Rises with every call of `add`, so a step can tell whether it found something.
  [[nodiscard]] std::size_t reports() const { return reports_; }
  /// In the order in which they were first added. Valid until the next `add`.
  [[nodiscard]] const std::vector<Problem>& listed() const { return listed_; }

 private:
  std::vector<Problem> listed_;
  std::set<std::string> seen_;
  std::size_t reports_ = 0;
};

}  // namespace lodbench
