#include "runners/formats/samples/common/unit_labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "core/support/text/quantity.hpp"

namespace lodbench::runner {
namespace {

/// What stands before "_unit" or " units". Empty for a plain "unit", and nothing for any other heading.
std::optional<std::string_view> subject_of_unit(std::string_view heading) {
  if (heading.ends_with('s')) heading.remove_suffix(1);
  if (heading == "unit") return "";
  if (!heading.ends_with("_unit") && !heading.ends_with(" unit") && !heading.ends_with(".unit")) return std::nullopt;
  return heading.substr(0, heading.size() - 5);
}

}  // namespace

bool is_unit_heading(std::string_view heading) {
  return subject_of_unit(heading).has_value();
}

void UnitLabels::apply(const Label& units, std::span<const std::size_t> rows, Column& column) const {
  if (!column.unit.empty() || rows.empty() || rows.size() != column.values.size()) return;
  const std::string first = unit_symbol(units.cells[rows[0]]);
  column.unit = input_.is_from_child ? in_base_unit({1, first}).unit : first;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Quantity given{column.values[i], unit_symbol(units.cells[rows[i]])};
    if (const std::optional<Quantity> found = given.unit == column.unit ? given : converted(given, column.unit)) {
      column.values[i] = found->value;
    } else {
      faults_.add(
          column.name, place_of_(rows[i]),
          fmt::format(R"("{}" is in "{}", which cannot be converted to "{}" as in its first row; use one unit, )"
                      R"(or rename "{}" if it holds none)",
                      column.name, shortened(given.unit, 40), shortened(first, 40), units.name));
    }
  }
}

void UnitLabels::apply_all(const std::vector<Label>& labels, std::span<const std::size_t> rows, Group& group) const {
  std::map<std::string, Column*, std::less<>> unclaimed;
  for (Column& column : group.columns) {
    if (column.unit.empty() && !is_run_number(lower_case(column.name))) unclaimed[lower_case(column.name)] = &column;
  }
  const Label* plain = nullptr;
  for (const Label& label : labels) {
    const std::optional<std::string_view> subject = subject_of_unit(label.name);
    if (!subject) continue;
    if (subject->empty()) {
      plain = &label;
    } else if (const auto own = unclaimed.find(*subject); own != unclaimed.end()) {
      apply(label, rows, *own->second);
      unclaimed.erase(own);
    }
  }
  if (const Label* times = find_named(labels, "time_unit")) {
    for (const auto& [name, column] : unclaimed) {
      if (name.find("time") != std::string::npos) apply(*times, rows, *column);
    }
  }
  if (plain == nullptr) return;
  std::vector<Column*> left;
  for (Column& column : group.columns) {
    if (column.unit.empty() && unclaimed.contains(lower_case(column.name))) left.push_back(&column);
  }
  apply_plain(*plain, rows, std::move(left));
}

void UnitLabels::apply_plain(const Label& units, std::span<const std::size_t> rows,
                             std::vector<Column*> columns) const {
  const auto value = std::ranges::find(columns, "value", [](const Column* column) { return lower_case(column->name); });
  if (value != columns.end()) columns = {*value};
  if (columns.size() == 1) {
    apply(units, rows, *columns[0]);
    return;
  }
  if (const auto before = std::ranges::find(columns, units.metric_before, &Column::name);
      before != columns.end() && before + 1 != columns.end()) {
    apply(units, rows, **before);
    columns.erase(before, columns.end());
  }
  for (Column* column : columns) apply_in_doubt(units, rows, *column);
}

void UnitLabels::apply_in_doubt(const Label& units, std::span<const std::size_t> rows, Column& column) const {
  if (rows.empty()) return;
  column.possible_unit = unit_symbol(units.cells[rows[0]]);
  const auto other = std::ranges::find_if(
      rows, [&](std::size_t row) { return unit_symbol(units.cells[row]) != column.possible_unit; });
  if (other == rows.end()) return;
  faults_.add(column.name, place_of_(*other),
              fmt::format(R"("{}" changes from "{}" to "{}", and may or may not be meant for "{}"; name it after its )"
                          R"(metric, as in "{}_unit")",
                          units.name, shortened(column.possible_unit, 40), shortened(units.cells[*other], 40),
                          column.name, column.name));
}

}  // namespace lodbench::runner
