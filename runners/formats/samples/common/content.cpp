#include "runners/formats/samples/common/content.hpp"

#include <algorithm>
#include <utility>

#include "runners/formats/json/json.hpp"

namespace lodbench::runner {
namespace {

SampleContent::Syntax syntax_of_samples(std::string_view text) {
  text = trimmed(text);
  while (text.starts_with("//")) text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
  const bool is_list = text.starts_with('[') && text.ends_with(']');
  if (!text.starts_with('{') && !text.starts_with("/*") && !is_list) return SampleContent::Syntax::other;

  const std::size_t line_end = text.find_first_of("\r\n");
  Problems ignored;
  const bool has_lines = line_end != std::string_view::npos && parse_json(text.substr(0, line_end), "", ignored);
  return has_lines ? SampleContent::Syntax::json_lines : SampleContent::Syntax::json;
}

}  // namespace

SampleContent::SampleContent(std::string_view text, const SampleInput& input)
    : text_(text), input_(input), syntax_(syntax_of_samples(text)) {
  if (syntax_ == Syntax::json) document_ = parse_json(text, input.file, faults_).value_or(Value());
}

const CsvTable* SampleContent::table() const {
  if (syntax_ == Syntax::other && !std::exchange(has_tried_table_, true))
    table_ = read_table(text_, input_.file, faults_);
  return table_ ? &*table_ : nullptr;
}

}  // namespace lodbench::runner
