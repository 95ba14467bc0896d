// Turns the cells of one column, as they come, into numbers or labels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/support/text/words.hpp"
#include "lodbench/records.hpp"

namespace lodbench::runner::record_files {

enum class CellKind : std::uint8_t {
  /// The cells tell.
  any,
  /// A word is a fault.
  numbers,
  /// Even "1.10" is a name.
  text
};

/// Lets a map with keys of std::string be searched for a view.
struct TextHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
};
using TextIndex = std::unordered_map<std::string, std::size_t, TextHash, std::equal_to<>>;

class ColumnCells {
 public:
  /// `row_noun` is what places count, such as "row" or "line". `earlier_rows` came before the column first appeared.
  ColumnCells(std::string name, CellKind kind, std::string_view row_noun, std::size_t earlier_rows);

  /// '.' unless this is called. If no cell has shown it yet, a cell that needs the other mark changes it.
  void set_decimal_mark(char mark) { decimal_mark_ = mark; }

  /// `cell` is trimmed, and `number` is its row's. Throws a Fault if it cannot belong to this column.
  void add(std::string_view cell, std::size_t number);

  /// A column that has both numbers and words becomes text, with a note that names a row. But if it `was_asked_for`
  /// and the words look like strays among measurements, this throws a Fault.
  RecordColumn finish(bool was_asked_for, Words& notes) &&;

 private:
  struct Seen {
    std::string text;
    std::size_t number = 0;
  };

  void add_other(std::string_view cell, std::size_t number);
  void add_word(std::string_view cell, std::size_t number);
  [[nodiscard]] bool add_quantity(std::string_view cell, std::size_t number);
  [[nodiscard]] double label_of(std::string_view text);
  [[nodiscard]] bool are_words_strays() const;
  [[nodiscard]] std::string place(std::size_t number) const;

  RecordColumn column_;
  CellKind kind_;
  std::string_view row_noun_;
  char decimal_mark_ = '.';
  bool has_shown_mark_ = false;
  bool has_units_ = false;
  TextIndex label_index_;
  /// By row up to the last word, whether the value is a label's index.
  std::vector<bool> is_word_;
  std::size_t numbers_ = 0;
  std::size_t words_ = 0;
  Seen first_word_;
};

}  // namespace lodbench::runner::record_files
