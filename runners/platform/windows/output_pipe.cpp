#include "runners/platform/windows/output_pipe.hpp"

#include <fmt/format.h>

#include <atomic>

#include "runners/platform/system.hpp"

namespace lodbench::runner {

OutputPipe::OutputPipe(std::size_t kept_bytes)
    : tail_(kept_bytes), event_(CreateEventW(nullptr, TRUE, FALSE, nullptr)) {
  require_windows(event_.is_open());
  // Only a pipe with a name can be read without blocking.
  static std::atomic<std::uint64_t> pipes = 0;
  const std::wstring name =
      widened(fmt::format(R"(\\.\pipe\lodbench-{}-{}-{})", GetCurrentProcessId(), wall_clock_s(), pipes++));
  reading_.reset(CreateNamedPipeW(name.c_str(),
                                  PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                  PIPE_REJECT_REMOTE_CLIENTS, 1, 0, static_cast<DWORD>(buffer_.size()), 0, nullptr));
  require_windows(reading_.is_open());
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  writing_.reset(
      CreateFileW(name.c_str(), GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, &inherited, OPEN_EXISTING, 0, nullptr));
  require_windows(writing_.is_open());
  start_reading();
}

OutputPipe::~OutputPipe() {
  // The system writes into `buffer_` and `read_` until the read has ended.
  DWORD bytes = 0;
  if (!is_reading_) return;
  CancelIoEx(reading_.get(), &read_);
  GetOverlappedResult(reading_.get(), &read_, &bytes, TRUE);
}

void OutputPipe::start_reading() {
  read_ = {};
  read_.hEvent = event_.get();
  is_reading_ = ReadFile(reading_.get(), buffer_.data(), static_cast<DWORD>(buffer_.size()), nullptr, &read_) ||
                GetLastError() == ERROR_IO_PENDING;
  if (!is_reading_) ResetEvent(event_.get());
}

bool OutputPipe::collect() {
  if (!is_reading_) return false;
  DWORD bytes = 0;
  if (GetOverlappedResult(reading_.get(), &read_, &bytes, FALSE)) {
    tail_.add({buffer_.data(), bytes});
    start_reading();
    return true;
  }
  if (GetLastError() != ERROR_IO_INCOMPLETE) {
    is_reading_ = false;
    ResetEvent(event_.get());
  }
  return false;
}

std::string OutputPipe::take() {
  for (int reads = 0; reads < 32 && collect(); ++reads) {
  }
  return tail_.take();
}

}  // namespace lodbench::runner
