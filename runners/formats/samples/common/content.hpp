// The text of a sample file. However many formats look at it, it is parsed once as JSON or once as a table.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/support/text/table.hpp"
#include "lodbench/value.hpp"
#include "runners/formats/samples/sample_set.hpp"

namespace lodbench::runner {

class SampleContent {
 public:
  /// What the text starts like. It may still be damaged.
  enum class Syntax : std::uint8_t { json, json_lines, other };

  /// `text` is UTF-8. Both arguments must outlive this.
  SampleContent(std::string_view text, const SampleInput& input);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Syntax syntax() const { return syntax_; }
  [[nodiscard]] bool is_from_child() const { return input_.is_from_child; }

  /// A null value, unless the text is one JSON document.
  [[nodiscard]] const Value& document() const { return document_; }
  /// Null if the text is JSON, or cannot be read as a table. It is parsed when this is first called, so a format that
  /// knows its files by their `text` pays nothing for it if it stands before the tables.
  [[nodiscard]] const CsvTable* table() const;
  /// What was wrong with the document or the table. `read_samples` reports it; a format that uses only `text` and is
  /// not JSON has none.
  [[nodiscard]] const Problems& faults() const { return faults_; }

 private:
  std::string_view text_;
  const SampleInput& input_;
  Syntax syntax_;
  Value document_;
  mutable bool has_tried_table_ = false;
  mutable std::optional<CsvTable> table_;
  mutable Problems faults_;
};

}  // namespace lodbench::runner
