#include "runners/formats/records/common/row_filter.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdint>

#include "core/support/text/encoding.hpp"
#include "core/support/text/quantity.hpp"

namespace lodbench::runner::record_files {
namespace {

constexpr std::size_t most_cells_listed = 20;

/// Addresses come with and without leading zeros, and may be too large for a double.
std::optional<std::uint64_t> whole_number_in(std::string_view text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  if (is_hex) text.remove_prefix(2);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, is_hex ? 16 : 10);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<double> bare_number_in(std::string_view text) {
  const std::optional<Quantity> quantity = read_quantity(text, text.find('.') == std::string_view::npos ? ',' : '.');
  return quantity && quantity->unit.empty() ? std::optional(quantity->value) : std::nullopt;
}

bool is_same_cell(std::string_view cell, std::string_view value) {
  if (cell == value) return true;
  if (const auto wanted = whole_number_in(value), found = whole_number_in(cell); wanted && found)
    return *wanted == *found;
  if (const std::optional<double> wanted = bare_number_in(value)) return wanted == bare_number_in(cell);
  return to_utf8(std::string(cell)) == value;
}

}  // namespace

std::string where_text(const std::vector<std::pair<std::string, std::string>>& where, bool is_from_flags) {
  Words parts;
  for (const auto& [column, value] : where) {
    parts.push_back(is_from_flags ? shell_line({"--where", fmt::format("{}={}", column, value)})
                                  : fmt::format(R"("{}": "{}")", column, value));
  }
  return is_from_flags ? joined(parts, " ") : fmt::format(R"("where": {{{}}})", joined(parts, ", "));
}

RowFilter::RowFilter(const RowSelection& selection) : selection_(selection) {
  for (const auto& [column, value] : selection.where) {
    conditions_.push_back(
        {.column = column, .value = std::string(trimmed(value)), .last_answer = trimmed(value).empty()});
  }
}

bool RowFilter::bind(std::string_view name, std::size_t index) {
  bool is_used = false;
  for (Condition& condition : conditions_) {
    if (lower_case(trimmed(condition.column)) != name) continue;
    condition.index = index;
    is_used = true;
  }
  return is_used;
}

bool RowFilter::selects(RowCells cells) {
  bool meets_all = true;
  for (Condition& condition : conditions_) {
    const std::string_view cell = condition.index ? cells[*condition.index] : std::string_view();
    if (cell != condition.last_cell) {
      condition.last_cell = cell;
      condition.last_answer = is_same_cell(cell, condition.value);
      if (!cell.empty() && condition.cells.size() <= most_cells_listed) condition.cells.insert(shortened(cell, 60));
    }
    condition.was_met = condition.was_met || condition.last_answer;
    meets_all = meets_all && condition.last_answer;
  }
  return meets_all;
}

void RowFilter::check_columns(const Words& names) const {
  for (const Condition& condition : conditions_) {
    if (condition.index) continue;
    throw Fault("", fmt::format("{} names a column that is not in the file; {}",
                                where_text({{condition.column, condition.value}}, selection_.is_from_flags),
                                suggestion(condition.column, names)));
  }
}

Fault RowFilter::why_none_is_selected() const {
  for (const Condition& condition : conditions_) {
    if (condition.was_met) continue;
    Words cells(condition.cells.begin(), condition.cells.end());
    if (cells.size() > most_cells_listed) cells.back() = "and others";
    return {"", fmt::format("{} selects no row; that column {}",
                            where_text({{condition.column, condition.value}}, selection_.is_from_flags),
                            cells.empty() ? "is empty" : "has " + joined(cells, ", "))};
  }
  return {"", fmt::format("{} selects no row; each condition is met, but never in the same row, so leave one out",
                          where_text(selection_.where, selection_.is_from_flags))};
}

}  // namespace lodbench::runner::record_files
