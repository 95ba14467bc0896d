// Mistakes in the input. They are collected rather than thrown, so that the user hears of all of them at once.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

namespace lodbench {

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

class Problems {
 public:
  /// The same problem is listed once, however often it is added.
  void add(Problem problem);
  void add(std::string place, std::string message);

  [[nodiscard]] bool empty() const { return listed_.empty(); }
  /// Rises with every call of `add`, so a step can tell whether it found something.
  [[nodiscard]] std::size_t reports() const { return reports_; }
  [[nodiscard]] const std::vector<Problem>& listed() const { return listed_; }

 private:
  std::vector<Problem> listed_;
  std::set<std::string> seen_;
  std::size_t reports_ = 0;
};

}  // namespace lodbench
