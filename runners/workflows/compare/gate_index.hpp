// Which of the gates of a comparison apply to a metric, at a cost that does not grow with the number of gates.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runners/model/check.hpp"
#include "runners/model/sample_set.hpp"

namespace lodbench::runner {

/// The values of a gate's `variant` that reach this group: none at all, its name, and each end of that after a slash.
Words variants_reaching(const std::string& group);

class GateIndex {
 public:
  explicit GateIndex(std::vector<Gate> gates);

  /// The positions of the gates that name the column, in any letter case, or that cover it by a pattern. In rising
  /// order.
  [[nodiscard]] std::vector<std::size_t> reaching(const std::string& group, const Column& column) const;
  /// Whether one of those names it.
  [[nodiscard]] bool names(const std::string& group, const Column& column) const;
  /// The checks that they make, of "new" against "old". A pattern's margin gives way to one that the column has of its
  /// own, and that of "*" to any other.
  [[nodiscard]] std::vector<Check> checks_for(const std::string& group, const Column& column) const;

 private:
  [[nodiscard]] std::vector<std::size_t> find(const std::string& group, const std::string& metric) const;

  std::vector<Gate> gates_;
  /// In lower case.
  std::set<std::string> patterns_;
  /// By metric, in lower case, and variant.
  std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> positions_;
};

}  // namespace lodbench::runner
