#include "runners/formats/records/common/text_stream.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "core/support/text/encoding.hpp"
#include "runners/formats/records/common/fault.hpp"

namespace lodbench::runner::record_files {
namespace {

constexpr unsigned stream_block_bytes = 1U << 17U;

Fault unreadable(std::string_view cause) {
  return {"", fmt::format("cannot read it ({}); check the path", cause)};
}

/// By the rule of `to_utf8`.
std::string utf16_mark_of(std::string_view bytes) {
  if (bytes.size() < 2) return {};
  if (bytes.starts_with("\xfe\xff") || bytes[0] == '\0') return "\xfe\xff";
  return bytes.starts_with("\xff\xfe") || bytes[1] == '\0' ? "\xff\xfe" : "";
}

}  // namespace

void TextStream::Closer::operator()(gzFile_s* file) const {
  gzclose(file);
}

TextStream::TextStream(const std::string& file) {
  std::error_code error;
  if (std::filesystem::is_character_file(file, error)) throw unreadable("it is a device");
  file_.reset(gzopen(file.c_str(), "rbe"));
  if (!file_) throw unreadable(std::generic_category().message(errno));
  // zlib reads straight into the caller's buffer if that is twice the size of its own.
  gzbuffer(file_.get(), stream_block_bytes / 2);
  begin();
  start_ = buffer_;
  if (start_.find('\n') == std::string::npos && start_.find('\r') != std::string::npos) line_end_ = '\r';
}

void TextStream::begin() {
  while (buffer_.size() <= longest_line_bytes && damage_.empty()) {
    if (!fill()) break;
  }
  while (buffer_.starts_with("\xef\xbb\xbf")) buffer_.erase(0, 3);
  if (buffer_.empty() && !damage_.empty()) throw Fault("", damage_);
}

void TextStream::rewind() {
  if (gzrewind(file_.get()) != 0)
    throw Fault("", "this format is read twice, which a pipe does not allow; give a file");
  buffer_.clear();
  undecoded_.clear();
  damage_.clear();
  taken_ = line_number_ = 0;
  is_first_block_ = true;
  is_line_open_ = false;
  begin();
}

std::string_view TextStream::start_lines() const {
  const std::size_t end = start_.rfind(line_end_);
  return start().substr(0, end == std::string::npos ? end : end + 1);
}

std::string TextStream::place_of(std::size_t offset) const {
  const std::string_view before = std::string_view(buffer_).substr(taken_, offset - taken_);
  return fmt::format("line {}", line_number_ + 1 + static_cast<std::size_t>(std::ranges::count(before, line_end_)));
}

bool TextStream::fill() {
  if (!damage_.empty()) throw Fault(place_of(buffer_.size()), damage_);
  buffer_.erase(0, std::exchange(taken_, 0));
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + stream_block_bytes);
  const int got = gzread(file_.get(), buffer_.data() + kept, stream_block_bytes);
  const int cause = errno;
  buffer_.resize(kept + static_cast<std::size_t>(std::max(got, 0)));
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO) throw unreadable(std::generic_category().message(cause));

  if (std::exchange(is_first_block_, false)) utf16_mark_ = utf16_mark_of(buffer_);
  if (!utf16_mark_.empty()) decode_from(kept);
  if (const std::size_t zero = buffer_.find('\0', kept); zero != std::string::npos) {
    buffer_.resize(zero);
    damage_ = "it holds binary data; give a table as text, which may be gzipped";
  } else if (status == Z_BUF_ERROR && got < static_cast<int>(stream_block_bytes)) {
    damage_ = "the gzip data stops here, so the file is cut short; write or copy it again";
  } else if (status != Z_OK && status != Z_BUF_ERROR) {
    damage_ = "the gzip data is damaged; write or copy the file again";
  }
  return got > 0 || !damage_.empty();
}

void TextStream::decode_from(std::size_t offset) {
  std::string bytes = utf16_mark_ + std::exchange(undecoded_, {}) + buffer_.substr(offset);
  const std::size_t high_byte = bytes.size() - (utf16_mark_[0] == '\xfe' ? 2 : 1);
  if ((static_cast<unsigned char>(bytes[high_byte]) & 0xfcU) == 0xd8U) {
    undecoded_ = bytes.substr(bytes.size() - 2);
    bytes.resize(bytes.size() - 2);
  }
  buffer_.resize(offset);
  buffer_ += to_utf8(std::move(bytes));
}

std::optional<std::string_view> TextStream::next_line() {
  std::size_t end = buffer_.find(line_end_, taken_);
  while (end == std::string::npos && buffer_.size() - taken_ <= longest_line_bytes) {
    const std::size_t searched = buffer_.size() - taken_;
    if (!fill()) break;
    end = buffer_.find(line_end_, searched);
  }
  if (taken_ == buffer_.size()) return std::nullopt;
  std::string_view line = std::string_view(buffer_).substr(taken_, end - taken_);
  if (line.size() > longest_line_bytes) {
    throw Fault(place_of(taken_), fmt::format("this line is longer than {} MiB, the most that is read; give each "
                                              "record a line of its own",
                                              longest_line_bytes >> 20U));
  }
  ++line_number_;
  is_line_open_ = end == std::string::npos;
  taken_ = is_line_open_ ? buffer_.size() : end + 1;
  if (is_line_open_ && line.ends_with('\x1a')) line.remove_suffix(1);  // The end-of-file mark of DOS.
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::string_view TextStream::next_block() {
  while (taken_ == buffer_.size()) {
    if (!fill()) return {};
  }
  const std::string_view block = std::string_view(buffer_).substr(std::exchange(taken_, buffer_.size()));
  line_number_ += static_cast<std::size_t>(std::ranges::count(block, line_end_));
  return block;
}

}  // namespace lodbench::runner::record_files
