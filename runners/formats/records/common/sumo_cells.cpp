#include "runners/formats/records/common/sumo_cells.hpp"

#include <algorithm>
#include <array>

#include "core/support/text/numbers.hpp"

namespace lodbench::runner::record_files {

std::optional<double> sumo_seconds(std::string_view value) {
  if (value.find(':') == std::string_view::npos) return parse_number(value);
  const bool is_negative = value.starts_with('-');
  const Words parts = split(value.substr(is_negative ? 1 : 0), ':');
  constexpr std::array<double, 4> unit_s{1, 60, 3600, 86400};
  if (parts.size() < 3 || parts.size() > unit_s.size()) return std::nullopt;
  double seconds = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::optional<double> part = parse_number(parts[parts.size() - 1 - i]);
    if (!part) return std::nullopt;
    seconds += *part * unit_s[i];
  }
  return is_negative ? -seconds : seconds;
}

void set_sumo_cell(NamedRow& row, std::string_view name, std::string_view value) {
  constexpr std::array<std::string_view, 8> names{"id",          "edge",    "interval", "departLane",
                                                  "arrivalLane", "devices", "vType",    "vaporized"};
  constexpr std::array<std::string_view, 10> may_not_exist{
      "depart",       "departPos",       "departSpeed",    "arrival",   "arrivalPos",
      "arrivalSpeed", "meanWaitingTime", "meanTravelTime", "meanSpeed", "meanSpeedRelative"};
  if (std::ranges::count(names, name) > 0) {
    row.set(name, value, CellKind::text);
  } else if (value.starts_with('-') && sumo_seconds(value) == -1 && std::ranges::count(may_not_exist, name) > 0) {
    row.set(name, "");
  } else if (value.find(':') != std::string_view::npos && sumo_seconds(value)) {
    row.set(name, exact_text(*sumo_seconds(value)));
  } else {
    row.set(name, value);
  }
}

}  // namespace lodbench::runner::record_files
