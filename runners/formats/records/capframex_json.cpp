// CapFrameX's JSON: each entry of "Runs" has "CaptureData", an object with a list for each column.
#include <fmt/format.h>

#include <algorithm>
#include <istream>
#include <map>
#include <nlohmann/json.hpp>
#include <streambuf>

#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {
namespace {

/// Lets nlohmann/json take the text a block at a time.
class BlockBuffer final : public std::streambuf {
 public:
  explicit BlockBuffer(TextStream& text) : text_(text) {}

  /// Tells it that a value has ended. The parser holds an unfinished one in memory, however long it grows.
  void mark_value() { bytes_without_value_ = 0; }
  [[nodiscard]] bool is_at_end() const { return block_.empty(); }

 private:
  int_type underflow() override {
    if (bytes_without_value_ > 2 * longest_line_bytes) throw Fault("", "a value in it is too long to be read");
    block_ = text_.next_block();
    bytes_without_value_ += block_.size();
    setg(block_.data(), block_.data(), block_.data() + block_.size());
    return block_.empty() ? traits_type::eof() : traits_type::to_int_type(block_[0]);
  }

  TextStream& text_;
  std::string block_;
  std::size_t bytes_without_value_ = 0;
};

/// The lists of one run. Its rows can be given to the table only when all have been read.
class RunLists {
 public:
  explicit RunLists(TableBuilder& table) : table_(table), run_column_(table.add_column("run")) {}

  void open(const std::string& name) {
    const std::size_t index = table_.column_named(name);
    open_ = &(lists_[index] = {.name = name, .is_needed = table_.needs(index)});
  }

  void add(std::string_view cell) {
    if (++open_->size > most_record_rows)
      throw Fault("", fmt::format("it has more than {} rows, the most that is read; record less", most_record_rows));
    if (open_->is_needed) open_->cells.append(cell).push_back('\0');
  }

  void end_run(const std::string& place) {
    std::size_t frames = 0;
    for (const auto& [index, list] : lists_) frames = std::max(frames, list.size);
    // A list is empty if the capture did not measure that.
    std::erase_if(lists_, [](const auto& entry) { return !entry.second.is_needed || entry.second.size == 0; });
    for (const auto& [index, list] : lists_) {
      if (list.size == frames) continue;
      throw Fault(field_place(place, list.name), fmt::format("it has {}, but the run has {}; capture the run again",
                                                             counted(list.size, "value"), counted(frames, "frame")));
    }
    const std::string run = std::to_string(++runs_);
    std::vector<std::string_view> row(table_.columns());
    row[run_column_] = run;
    for (std::size_t frame = 0; frame < frames; ++frame) {
      for (auto& [index, list] : lists_) {
        row[index] = list.cells.c_str() + list.taken;
        list.taken += row[index].size() + 1;
      }
      table_.add_row(row, ++frames_);
    }
    lists_.clear();
  }

  [[nodiscard]] std::size_t runs() const { return runs_; }

 private:
  struct Cells {
    std::string name;
    bool is_needed = false;
    std::size_t size = 0;
    /// Each ends in a zero byte.
    std::string cells;
    std::size_t taken = 0;
  };

  TableBuilder& table_;
  std::size_t run_column_;
  std::map<std::size_t, Cells> lists_;
  Cells* open_ = nullptr;
  std::size_t runs_ = 0;
  std::size_t frames_ = 0;
};

class CaptureWalk final : public nlohmann::json::json_sax_t {
 public:
  CaptureWalk(BlockBuffer& buffer, RunLists& lists) : buffer_(buffer), lists_(lists) {}

  bool null() override { return add(""); }
  bool boolean(bool value) override { return add(value ? "1" : "0"); }
  bool number_integer(number_integer_t value) override { return add(fmt::format_int(value).c_str()); }
  bool number_unsigned(number_unsigned_t value) override { return add(fmt::format_int(value).c_str()); }
  bool number_float(number_float_t /*value*/, const string_t& text) override { return add(text); }
  bool string(string_t& value) override { return add(trimmed(value.c_str())); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    levels_.back().key = name;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::detail::exception& /*error*/) override {
    throw Fault(place(),
                buffer_.is_at_end()
                    ? "the JSON stops here, so the file is cut short; capture the run again"
                    : fmt::format("not valid JSON, at byte {}; give the file as CapFrameX wrote it", position));
  }

 private:
  struct Level {
    bool is_list = false;
    std::string key;
    std::size_t items = 0;
  };

  static constexpr std::size_t deepest = 64;
  /// Within the root, "Runs", a run, and "CaptureData".
  static constexpr std::size_t data_depth = 4;

  [[nodiscard]] bool is_in_data() const {
    return levels_.size() == data_depth && levels_[0].key == "Runs" && levels_[2].key == "CaptureData" &&
           !levels_[3].is_list;
  }

  [[nodiscard]] std::string place() const {
    std::string path;
    for (const Level& level : levels_)
      path = level.is_list ? item_place(path, level.items) : field_place(path, level.key);
    return path;
  }

  bool add(std::string_view cell) {
    buffer_.mark_value();
    if (is_in_column_) lists_.add(cell);
    if (!levels_.empty()) ++levels_.back().items;
    return true;
  }

  bool open(bool is_list) {
    if (is_in_column_) throw Fault(place(), "expected a number or a word; give the file as CapFrameX wrote it");
    if (levels_.size() == deepest)
      throw Fault("", fmt::format("nested more than {} deep; check its brackets", deepest));
    is_in_column_ = is_list && is_in_data();
    if (is_in_column_) lists_.open(levels_.back().key);
    levels_.push_back({is_list});
    return true;
  }

  bool close() {
    const bool ends_run = is_in_data();
    levels_.pop_back();
    is_in_column_ = false;
    if (ends_run) lists_.end_run(place());
    return add("");
  }

  BlockBuffer& buffer_;
  RunLists& lists_;
  std::vector<Level> levels_;
  bool is_in_column_ = false;
};

bool is_capframex_json(const TextStream& text) {
  const std::string_view start = trimmed(text.start());
  const auto has = [start](std::string_view key) { return start.find(key) != std::string_view::npos; };
  return start.starts_with('{') && (has("\"Runs\"") || has("\"Hash\"")) &&
         (has("\"CaptureData\"") || has("\"GameName\""));
}

void read_capframex_json(TextStream& text, TableBuilder& table) {
  table.set_row_noun("frame");
  table.set_frames({.parts = {"msbetweenpresents"}, .clock = "timeinseconds"});
  RunLists lists(table);
  BlockBuffer buffer(text);
  std::istream stream(&buffer);
  CaptureWalk walk(buffer, lists);
  nlohmann::json::sax_parse(stream, &walk);

  const RowSelection& selection = table.selection();
  const auto is_on_run = [](const auto& condition) { return lower_case(condition.first) == "run"; };
  if (lists.runs() > 1 && std::ranges::none_of(selection.where, is_on_run)) {
    table.add_note(fmt::format("its {} runs were joined into one; {} would select the first", lists.runs(),
                               where_text({{"run", "1"}}, selection.is_from_flags)));
  }
}

}  // namespace

RecordFormat capframex_json_format() {
  return {"CapFrameX", RecordsKind::capture, is_capframex_json, read_capframex_json};
}

}  // namespace lodbench::runner::record_files
