#include "scenarios/traffic/formats/gmns/uses.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "scenarios/traffic/formats/gmns/cells.hpp"

namespace lodbench::traffic {
namespace {

constexpr auto uses_of_cars = std::to_array<std::string_view>(
    {"all", "auto", "autos", "automobile", "car", "cars", "drive", "hov", "hov2", "hov2+", "hov3", "hov3+", "motor",
     "motorcar", "motor_vehicle", "passenger", "passenger_car", "sov", "vehicle"});
constexpr auto uses_of_others =
    std::to_array<std::string_view>({"bicycle", "bike", "bus", "foot", "none", "parking", "ped", "pedestrian", "rail",
                                     "shoulder", "taxi", "transit", "truck", "twltl", "walk"});

bool is_use_of_cars(std::string_view name) {
  return std::ranges::find(uses_of_cars, name) != uses_of_cars.end();
}

}  // namespace

GmnsUses::GmnsUses(const std::optional<TableFile>& groups) {
  if (!groups) return;
  for (std::size_t row = 0; row < groups->rows(); ++row) groups_.insert(lower_case(groups->text(row, "use_group")));

  // Cars spread from a use to the groups that hold it, and on to the groups that hold those.
  std::multimap<std::string, std::string> holders;
  Words reached;
  for (std::size_t row = 0; row < groups->rows(); ++row) {
    const std::string group = lower_case(groups->text(row, "use_group"));
    for (const std::string& use : names_in(groups->text(row, "uses"))) {
      // In a group that lists its own name, that name is a plain use.
      if (use != group && groups_.contains(use)) {
        holders.emplace(use, group);
      } else if (is_use_of_cars(use)) {
        reached.push_back(group);
      }
    }
  }
  while (!reached.empty()) {
    const auto [group, is_new] = groups_for_cars_.insert(reached.back());
    reached.pop_back();
    if (!is_new) continue;
    for (auto [holder, end] = holders.equal_range(*group); holder != end; ++holder) reached.push_back(holder->second);
  }
}

bool GmnsUses::admit_cars(std::string_view cell) {
  const Words names = names_in(cell);
  if (names.empty() || std::ranges::any_of(names, [this](const std::string& name) { return is_for_cars(name); }))
    return true;
  for (const std::string& name : names) {
    if (!groups_.contains(name) && std::ranges::find(uses_of_others, name) == uses_of_others.end())
      unknown_.insert(name);
  }
  return false;
}

/// Spaces part names too, except within the name of a group.
Words GmnsUses::names_in(std::string_view cell) const {
  Words names;
  for (const std::string& item : items_in_cell(lower_case(cell), ",;|")) {
    for (std::string& name : groups_.contains(item) ? Words{item} : items_in_cell(item, " "))
      names.push_back(std::move(name));
  }
  return names;
}

bool GmnsUses::is_for_cars(const std::string& name) const {
  return groups_.contains(name) ? groups_for_cars_.contains(name) : is_use_of_cars(name);
}

}  // namespace lodbench::traffic
