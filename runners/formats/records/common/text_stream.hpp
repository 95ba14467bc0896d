// The text of a file, a piece at a time, so that a file of any size needs little memory.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib names it.

namespace lodbench::runner::record_files {

inline constexpr std::size_t longest_line_bytes = std::size_t{1} << 20U;

/// Unpacks gzip, turns UTF-16 into UTF-8, and drops a byte order mark. Other bytes pass as they are. Each method throws
/// a Fault if the file cannot be read, is cut short or holds binary data. A view that `next_line` or `next_block`
/// returns lasts until the next call of either.
class TextStream {
 public:
  explicit TextStream(const std::string& file);

  /// About the first MiB, wherever the stream stands.
  [[nodiscard]] std::string_view start() const { return start_; }
  /// The same without a last line that has no end, unless that is the only line.
  [[nodiscard]] std::string_view start_lines() const;
  /// '\n', or '\r' for a file that has only those.
  [[nodiscard]] char line_end() const { return line_end_; }

  /// Whether it is already known that reading on will throw.
  [[nodiscard]] bool is_damaged() const { return !damage_.empty(); }

  /// Without its line end. Nothing after the last.
  std::optional<std::string_view> next_line();
  /// Of the line that was returned last, from 1.
  [[nodiscard]] std::size_t line_number() const { return line_number_; }
  /// Whether that line was the last, and had no line end.
  [[nodiscard]] bool is_line_open() const { return is_line_open_; }

  /// Empty after the last.
  std::string_view next_block();

  /// Goes back to the first line, which a pipe cannot.
  void rewind();

 private:
  struct Closer {
    void operator()(gzFile_s* file) const;
  };

  void begin();
  /// Drops what was taken and appends a block. False at the end of the file.
  bool fill();
  void decode_from(std::size_t offset);
  [[nodiscard]] std::string place_of(std::size_t offset) const;

  std::unique_ptr<gzFile_s, Closer> file_;
  std::string start_;
  std::string buffer_;
  std::size_t taken_ = 0;
  /// The byte order mark of a file in UTF-16, and the first half of a character whose second is in the next block.
  std::string utf16_mark_;
  std::string undecoded_;
  bool is_first_block_ = true;
  /// What is wrong just after the buffer. It is thrown once the reader gets there, so a cut file can be recognised.
  std::string damage_;
  char line_end_ = '\n';
  std::size_t line_number_ = 0;
  bool is_line_open_ = false;
};

}  // namespace lodbench::runner::record_files
