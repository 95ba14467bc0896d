#include "runners/formats/records/common/column_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/support/from_chars.hpp"
#include "core/support/text/encoding.hpp"
#include "core/support/text/numbers.hpp"
#include "core/support/text/quantity.hpp"
#include "runners/formats/records/common/fault.hpp"

namespace lodbench::runner::record_files {
namespace {

constexpr double absent_cell = std::numeric_limits<double>::quiet_NaN();

/// "error" is left to be a word, since a column of outcomes may well hold it.
bool is_absent(std::string_view cell) {
  if (cell.empty() || cell == "NA" || cell == "-") return true;
  return looks_missing(cell) && cell[0] != 'e' && cell[0] != 'E';
}

/// Only with a unit that converts, so that names such as "4K" and "12b" stay names.
std::optional<Quantity> measured_quantity(std::string_view cell, char decimal_mark) {
  std::optional<Quantity> quantity = read_quantity(cell, decimal_mark);
  if (!quantity || std::isinf(quantity->value)) return std::nullopt;
  const std::string base = in_base_unit(*quantity).unit;
  return base.empty() || base == "s" ? quantity : std::nullopt;
}

}  // namespace

ColumnCells::ColumnCells(std::string name, CellKind kind, std::string_view row_noun, std::size_t earlier_rows)
    : column_{std::move(name), std::vector(earlier_rows, absent_cell)}, kind_(kind), row_noun_(row_noun) {}

void ColumnCells::add(std::string_view cell, std::size_t number) {
  if (kind_ != CellKind::text && decimal_mark_ == '.' && !has_units_ && !cell.empty()) {
    double value = 0;
    const auto [end, error] = number_from_chars(cell.data(), cell.data() + cell.size(), value);
    if (error == std::errc() && end == cell.data() + cell.size() && std::isfinite(value)) {
      has_shown_mark_ = has_shown_mark_ || cell.find('.') != std::string_view::npos;
      ++numbers_;
      column_.values.push_back(value);
      return;
    }
  }
  add_other(cell, number);
}

void ColumnCells::add_other(std::string_view cell, std::size_t number) {
  if (cell.starts_with('\'') && looks_like_formula(cell)) cell.remove_prefix(1);
  if (kind_ == CellKind::text ? cell.empty() : is_absent(cell)) {
    column_.values.push_back(absent_cell);
  } else if (kind_ == CellKind::text || label_index_.contains(cell) || !add_quantity(cell, number)) {
    add_word(cell, number);
  }
}

bool ColumnCells::add_quantity(std::string_view cell, std::size_t number) {
  std::optional<Quantity> quantity = measured_quantity(cell, decimal_mark_);
  if (!quantity) {
    const char other_mark = decimal_mark_ == '.' ? ',' : '.';
    quantity = measured_quantity(cell, other_mark);
    if (!quantity || words_ > 0) return false;
    if (has_shown_mark_) {
      throw Fault(place(number), fmt::format("\"{}\" has another decimal mark than the rows above; use one throughout",
                                             shortened(cell, 40)));
    }
    decimal_mark_ = other_mark;
  }
  has_shown_mark_ = has_shown_mark_ || cell.find_first_of(".,") != std::string_view::npos;
  if (std::isnan(quantity->value)) {
    column_.values.push_back(absent_cell);
    return true;
  }
  // Among bare numbers one with a unit is a stray like any word, and so is the reverse.
  const bool has_unit = !quantity->unit.empty();
  if (has_unit != has_units_ && (numbers_ > 0 || words_ > 0 || kind_ == CellKind::numbers)) return false;
  has_units_ = has_unit;
  ++numbers_;
  column_.values.push_back(in_base_unit(*quantity).value);
  return true;
}

void ColumnCells::add_word(std::string_view cell, std::size_t number) {
  if (kind_ == CellKind::numbers) {
    throw Fault(place(number),
                fmt::format("\"{}\" is not a finite number; correct it, or write NA", shortened(cell, 40)));
  }
  if (words_++ == 0) first_word_ = {shortened(cell, 40), number};
  is_word_.resize(column_.values.size());
  is_word_.push_back(true);
  column_.values.push_back(label_of(cell));
}

double ColumnCells::label_of(std::string_view text) {
  auto found = label_index_.find(text);
  if (found == label_index_.end()) {
    found = label_index_.emplace(text, column_.labels.size()).first;
    column_.labels.push_back(to_utf8(std::string(text)));
  }
  return static_cast<double>(found->second);
}

/// Whole numbers beside a fair share of words are more likely names, as those of roads often are.
bool ColumnCells::are_words_strays() const {
  const auto has_fraction = [](double value) { return std::isfinite(value) && value != std::floor(value); };
  return numbers_ >= words_ &&
         (words_ == 1 || words_ * 100 <= numbers_ || std::ranges::any_of(column_.values, has_fraction));
}

RecordColumn ColumnCells::finish(bool was_asked_for, Words& notes) && {
  if (has_units_ && words_ == 0) {
    notes.push_back(fmt::format("the cells of \"{}\" have units: times were read as seconds, and percentages as shares",
                                column_.name));
  }
  if (words_ == 0 || numbers_ == 0) return std::move(column_);
  if (was_asked_for && are_words_strays()) {
    throw Fault(place(first_word_.number),
                fmt::format("\"{}\" is not a finite number, unlike {} of this column; correct it or write NA, or if "
                            "the column holds names, start each with a letter",
                            first_word_.text, counted(numbers_, "other cell")));
  }
  notes.push_back(fmt::format(R"("{}" was read as text: beside {} it has {}, the first "{}" in {} {})", column_.name,
                              counted(numbers_, "number"), counted(words_, "word"), first_word_.text, row_noun_,
                              first_word_.number));
  is_word_.resize(column_.values.size());
  for (std::size_t row = 0; row < is_word_.size(); ++row) {
    double& value = column_.values[row];
    if (!is_word_[row] && !std::isnan(value)) value = label_of(exact_text(value));
  }
  return std::move(column_);
}

std::string ColumnCells::place(std::size_t number) const {
  return fmt::format("{} {}, column \"{}\"", row_noun_, number, shortened(column_.name, 60));
}

}  // namespace lodbench::runner::record_files
