#include "scenarios/common/points.hpp"

#include <fmt/format.h>

#include "core/support/text/numbers.hpp"

namespace lodbench {

Parameter point_parameter(std::string name, std::string help, std::string unit, int most_dimensions) {
  return Parameter::list(std::move(name), std::move(help),
                         Parameter::number("coordinate", "").in(std::move(unit)).between(-farthest_m, farthest_m))
      .between(2, most_dimensions);
}

lod::Float3 point_of(const Value& list) {
  const auto coordinate = [&list](std::size_t axis) {
    return axis < list.items().size() ? float_of(list.items()[axis]) : 0;
  };
  return {coordinate(0), coordinate(1), coordinate(2)};
}

double decimal_of(float number) {
  return parse_number(fmt::format("{}", number)).value_or(number);
}

List point_value(lod::Float3 point, bool has_height) {
  List list{decimal_of(point.x), decimal_of(point.y)};
  if (has_height) list.emplace_back(decimal_of(point.z));
  return list;
}

}  // namespace lodbench
