// Numbers in the cells of a table: with decimal commas, grouped digits, and units.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/support/text/table.hpp"

namespace lodbench {

struct Quantity {
  double value = 0;
  std::string unit;
};

/// `decimal_mark` is '.' or ','; the other one may group thousands. "true" and "false" are 1 and 0.
std::optional<Quantity> read_quantity(std::string_view cell, char decimal_mark);

/// Whether it is a quantity with either mark.
bool looks_numeric(std::string_view cell);

/// Whether it is one of the words that programs and spreadsheets put where a number should have been.
bool looks_missing(std::string_view cell);

/// The symbol for a unit of time that is spelled out, such as "ms" for "Milliseconds". Any other stays as it is.
std::string unit_symbol(const std::string& unit);

/// Nothing if the units do not measure the same thing. They may be ratios, such as "us/op".
std::optional<Quantity> converted(const Quantity& quantity, const std::string& unit);

/// Times become seconds and percentages become shares. Any other unit stays as it is.
Quantity in_base_unit(const Quantity& quantity);

/// The decimal mark that the cells of `columns` use. It is a problem if they use both, or if it matters and cannot be
/// told. If `counts_row` is given, only the rows that it accepts are looked at.
std::optional<char> find_decimal_mark(const CsvTable& table, std::span<const std::size_t> columns, Problems& problems,
                                      const std::function<bool(std::size_t)>& counts_row = {});

}  // namespace lodbench
