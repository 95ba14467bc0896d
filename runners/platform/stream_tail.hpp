// The end of a stream that may be of any length.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace lodbench::runner {

/// Keeps the last `kept_bytes` of all that is added, in about twice that much memory.
class StreamTail {
 public:
  explicit StreamTail(std::size_t kept_bytes) : kept_bytes_(kept_bytes) {}

  void add(std::string_view bytes) {
    text_ += bytes;
    if (text_.size() > 2 * kept_bytes_) cut();
  }

  std::string take() {
    if (text_.size() > kept_bytes_) cut();
    return std::move(text_);
  }

  /// Whether anything was dropped. Ask after `take`.
  [[nodiscard]] bool was_cut() const { return was_cut_; }

 private:
  void cut() {
    text_.erase(0, text_.size() - kept_bytes_);
    was_cut_ = true;
  }

  std::size_t kept_bytes_;
  std::string text_;
  bool was_cut_ = false;
};

}  // namespace lodbench::runner
