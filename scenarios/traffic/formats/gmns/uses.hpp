// Which values of a GMNS `allowed_uses` cell admit cars.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "scenarios/common/table_file.hpp"

namespace lodbench::traffic {

class GmnsUses {
 public:
  /// `groups` is use_group.csv. A group admits cars if one of its uses does, and may hold other groups.
  explicit GmnsUses(const std::optional<TableFile>& groups);

  /// Whether the cell is blank, or lists a use or a group that admits cars.
  bool admit_cars(std::string_view cell);

  /// The names that are neither groups nor known uses, in those cells so far that did not admit cars.
  [[nodiscard]] const std::set<std::string>& unknown() const { return unknown_; }

 private:
  [[nodiscard]] Words names_in(std::string_view cell) const;
  [[nodiscard]] bool is_for_cars(const std::string& name) const;

  std::set<std::string> groups_;
  std::set<std::string> groups_for_cars_;
  std::set<std::string> unknown_;
};

}  // namespace lodbench::traffic
