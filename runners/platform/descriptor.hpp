// A file descriptor that closes itself.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <string_view>
#include <system_error>

namespace lodbench::runner {

[[noreturn]] inline void throw_errno() {
  throw std::runtime_error(std::generic_category().message(errno));
}

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  /// Negative if there is none.
  [[nodiscard]] int get() const { return number_; }

  void reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }

  void write_all(std::string_view content) const {
    while (!content.empty()) {
      const ssize_t written = write(number_, content.data(), content.size());
      if (written < 0 && errno != EINTR) throw_errno();
      if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
    }
  }

 private:
  int number_;
};

}  // namespace lodbench::runner
