#include "core/support/text/quantity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/support/text/numbers.hpp"

namespace lodbench {
namespace {

constexpr std::string_view digits = "0123456789";

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

/// Removes the marks from "1,234,567". False if they are not where thousands are.
bool ungroup(std::string& whole, char mark) {
  if (whole.find(mark) == std::string::npos) return true;
  const Words groups = split(whole, mark);
  const std::size_t lead = groups[0].size() - std::min(groups[0].find_first_of(digits), groups[0].size());
  if (lead < 1 || lead > 3 || groups[0][groups[0].size() - lead] == '0') return false;
  whole = joined(groups, "");
  return std::all_of(groups.begin() + 1, groups.end(), [](const std::string& group) { return group.size() == 3; });
}

bool is_unit(std::string_view unit) {
  return unit.empty() || (unit.size() <= 16 && unit.find_first_of("0123456789.,;:+-\t\"") == std::string_view::npos &&
                          unit != "e" && unit != "E");
}

/// The first cell of each kind.
struct MarkEvidence {
  struct Cell {
    std::size_t row;
    std::size_t column;
  };
  std::optional<Cell> needs_point;
  std::optional<Cell> needs_comma;
  std::optional<Cell> doubtful;

  void add(const CsvTable& table, Cell cell) {
    const std::string& text = table.at(cell.row, cell.column);
    if (text.find_first_of(needs_point ? "," : ".,") == std::string::npos) return;
    const bool with_point = read_quantity(text, '.').has_value();
    const bool with_comma = read_quantity(text, ',').has_value();
    if (with_point && !with_comma && !needs_point) needs_point = cell;
    if (with_comma && !with_point && !needs_comma) needs_comma = cell;
    // Semicolons go with decimal commas, and the other separators with points. The opposite mark could be either.
    const char opposite = table.separator == ';' ? '.' : ',';
    if (with_point && with_comma && !doubtful && text.find(opposite) != std::string::npos) doubtful = cell;
  }
};

}  // namespace

std::optional<Quantity> read_quantity(std::string_view cell, char decimal_mark) {
  if (decimal_mark == '.' || cell.find('.') == std::string_view::npos) {
    if (const std::optional<double> plain = parse_number(cell)) return Quantity{*plain, {}};
  }
  if (cell.size() > 400) return std::nullopt;
  if (const std::string word = lower_case(cell); word == "true" || word == "false")
    return Quantity{word == "true" ? 1.0 : 0.0, {}};

  std::string text(cell);
  replace_all(text, "\u2212", "-");
  for (const std::string_view space : {"\u00a0", "\u202f"}) replace_all(text, space, " ");
  replace_all(text, "\u2019", "'");
  const std::size_t last_digit = text.find_last_of(digits);
  if (last_digit == std::string::npos) return std::nullopt;
  const std::string unit(trimmed(std::string_view(text).substr(last_digit + 1)));

  const std::size_t fraction = std::min(text.find_first_of(std::string{decimal_mark, 'e', 'E'}), last_digit + 1);
  std::string whole(trimmed(text.substr(0, fraction)));
  std::string rest = text.substr(fraction, last_digit + 1 - fraction);
  const char other_mark = decimal_mark == '.' ? ',' : '.';
  if (!is_unit(unit) || !ungroup(whole, other_mark) || !ungroup(whole, ' ') || !ungroup(whole, '\''))
    return std::nullopt;
  if (rest.starts_with(decimal_mark)) rest[0] = '.';
  const std::optional<double> value = parse_number(whole + rest);
  return value ? std::optional(Quantity{*value, unit}) : std::nullopt;
}

bool looks_numeric(std::string_view cell) {
  return read_quantity(cell, '.') || read_quantity(cell, ',');
}

bool looks_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 10> words{"na",    "n/a",  "<na>",    "null",    "err",
                                                   "error", "#n/a", "#div/0!", "#value!", "#num!"};
  return cell.size() <= 8 && std::ranges::find(words, lower_case(cell)) != words.end();
}

std::string unit_symbol(const std::string& unit) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 11> symbols{{{"nanosecond", "ns"},
                                                                                   {"nsec", "ns"},
                                                                                   {"microsecond", "us"},
                                                                                   {"usec", "us"},
                                                                                   {"millisecond", "ms"},
                                                                                   {"msec", "ms"},
                                                                                   {"second", "s"},
                                                                                   {"sec", "s"},
                                                                                   {"minute", "min"},
                                                                                   {"hour", "h"},
                                                                                   {"percent", "%"}}};
  std::string word = lower_case(unit);
  if (word.ends_with('s')) word.pop_back();
  for (const auto& [name, symbol] : symbols) {
    if (word == name) return std::string(symbol);
  }
  return unit;
}

std::optional<Quantity> converted(const Quantity& quantity, const std::string& unit) {
  const Words from = split(quantity.unit, '/');
  if (const Words to = split(unit, '/'); from.size() == 2 && to.size() == 2) {
    const std::optional<Quantity> above = converted({quantity.value, from[0]}, to[0]);
    const std::optional<Quantity> below = converted({1, from[1]}, to[1]);
    return above && below ? std::optional(Quantity{above->value / below->value, unit}) : std::nullopt;
  }
  const Quantity base = in_base_unit(quantity);
  const Quantity one = in_base_unit({1, unit});
  return base.unit == one.unit ? std::optional(Quantity{base.value / one.value, unit}) : std::nullopt;
}

Quantity in_base_unit(const Quantity& quantity) {
  constexpr std::array<std::pair<std::string_view, double>, 6> parts_of_a_second{
      {{"ns", 1e9}, {"us", 1e6}, {"\u00b5s", 1e6}, {"\u03bcs", 1e6}, {"ms", 1e3}, {"sec", 1}}};
  for (const auto& [unit, parts] : parts_of_a_second) {
    if (quantity.unit == unit) return {quantity.value / parts, "s"};
  }
  if (quantity.unit == "min") return {quantity.value * 60, "s"};
  if (quantity.unit == "h") return {quantity.value * 3600, "s"};
  if (quantity.unit == "%") return {quantity.value / 100, ""};
  return quantity;
}

std::optional<char> find_decimal_mark(const CsvTable& table, std::span<const std::size_t> columns, Problems& problems,
                                      const std::function<bool(std::size_t)>& counts_row) {
  MarkEvidence evidence;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (counts_row && !counts_row(row)) continue;
    for (const std::size_t column : columns) evidence.add(table, {row, column});
  }
  const auto& [needs_point, needs_comma, doubtful] = evidence;
  if (needs_point && needs_comma) {
    problems.add(
        {table.file, table.place(needs_comma->row, needs_comma->column),
         fmt::format(R"("{}" has a decimal comma, but "{}" in {} has a point; use one of them throughout)",
                     table.at(needs_comma->row, needs_comma->column), table.at(needs_point->row, needs_point->column),
                     table.place(needs_point->row, needs_point->column))});
    return std::nullopt;
  }
  if (needs_point || needs_comma) return needs_point ? '.' : ',';
  if (!doubtful) return table.separator == ';' ? ',' : '.';
  problems.add(
      {table.file, table.place(doubtful->row, doubtful->column),
       fmt::format(
           R"("{}" may have a decimal mark or a thousands separator, and no other cell tells; save the table with commas between cells and decimal points)",
           table.at(doubtful->row, doubtful->column))});
  return std::nullopt;
}

}  // namespace lodbench
