#include "runners/platform/posix/stream_capture.hpp"

#include <unistd.h>

#include <array>

namespace lodbench::runner {

StreamCapture::StreamCapture(uv_loop_t& loop, std::size_t kept_bytes)
    : tail_(kept_bytes), pipe_(open_handle(loop, this, uv_pipe_init, 0)) {
  std::array<int, 2> ends{};
  require_uv(uv_pipe(ends.data(), UV_NONBLOCK_PIPE, 0));
  reading_ = ends[0];
  writing_.reset(ends[1]);
  require_uv(uv_pipe_open(pipe_.get(), reading_));
  require_uv(uv_read_start(
      reinterpret_cast<uv_stream_t*>(pipe_.get()),
      [](uv_handle_t* pipe, std::size_t /*suggested*/, uv_buf_t* room) {
        std::vector<char>& buffer = static_cast<StreamCapture*>(pipe->data)->buffer_;
        *room = uv_buf_init(buffer.data(), static_cast<unsigned>(buffer.size()));
      },
      [](uv_stream_t* pipe, ssize_t count, const uv_buf_t* /*room*/) {
        if (count < 0) uv_read_stop(pipe);
        static_cast<StreamCapture*>(pipe->data)->keep(count);
      }));
}

std::string StreamCapture::take() {
  for (int reads = 0; reads < 32 && keep(read(reading_, buffer_.data(), buffer_.size())); ++reads) {
  }
  return tail_.take();
}

bool StreamCapture::keep(ssize_t count) {
  if (count <= 0) return false;
  tail_.add({buffer_.data(), static_cast<std::size_t>(count)});
  return true;
}

}  // namespace lodbench::runner
