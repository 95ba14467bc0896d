// Keeps the end of what a program writes to one of its streams.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "runners/platform/descriptor.hpp"
#include "runners/platform/posix/uv_handle.hpp"
#include "runners/platform/stream_tail.hpp"

namespace lodbench::runner {

/// It is a pipe and not a socket, on which `> /dev/stderr` would fail. The loop reads it as it fills.
class StreamCapture {
 public:
  StreamCapture(uv_loop_t& loop, std::size_t kept_bytes);

  Descriptor& writing() { return writing_; }
  /// Adds what is still in the pipe. It does not wait for the pipe to close, since a daemon may hold it open.
  std::string take();
  [[nodiscard]] bool was_cut() const { return tail_.was_cut(); }

 private:
  /// Moves that many bytes from the buffer to the tail. False if there are none.
  bool keep(ssize_t count);

  StreamTail tail_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{64} << 10U);
  Handle<uv_pipe_t> pipe_;
  /// The handle owns it.
  int reading_ = -1;
  Descriptor writing_;
};

}  // namespace lodbench::runner
