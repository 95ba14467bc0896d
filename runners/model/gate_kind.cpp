#include "runners/model/gate_kind.hpp"

namespace lodbench::runner {

std::vector<Parameter> with_group_keys(std::vector<Parameter> keys) {
  const Parameter column = Parameter::text("column", "A column of the records");
  keys.push_back(Parameter::one_of(
      "by", "Judges a reduction in each group of rows: for each value of a column, or each window",
      {column, Parameter::record("by", "Windows",
                                 {Parameter(column).required(), Parameter::number("width", "Of a window").above(0)})}));
  keys.push_back(
      Parameter::number("share", "The share of the groups that must pass; all by default").above(0).at_most(1));
  return keys;
}

}  // namespace lodbench::runner
