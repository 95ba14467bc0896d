// Keeps the end of what a program writes to one of its streams.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "runners/platform/stream_tail.hpp"
#include "runners/platform/windows/win32.hpp"

namespace lodbench::runner {

/// A read is always under way, so one thread can wait for two pipes and a process at once.
class OutputPipe {
 public:
  /// Throws std::system_error.
  explicit OutputPipe(std::size_t kept_bytes);
  OutputPipe(const OutputPipe&) = delete;
  OutputPipe& operator=(const OutputPipe&) = delete;
  ~OutputPipe();

  /// The end for the child, which may be inherited.
  Descriptor& writing() { return writing_; }
  /// It is set when `collect` has something to do.
  [[nodiscard]] HANDLE event() const { return event_.get(); }
  /// If a read has finished, keeps its bytes and starts the next. False if none has.
  bool collect();
  /// Adds what is still in the pipe. It does not wait for the pipe to close, since a daemon may hold it open.
  std::string take();
  [[nodiscard]] bool was_cut() const { return tail_.was_cut(); }

 private:
  void start_reading();

  StreamTail tail_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{64} << 10U);
  Descriptor event_;
  Descriptor reading_;
  Descriptor writing_;
  OVERLAPPED read_{};
  bool is_reading_ = false;
};

}  // namespace lodbench::runner
