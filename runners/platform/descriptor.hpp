// A file descriptor that closes itself.
#pragma once

#include <unistd.h>

namespace lodbench::runner {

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

 private:
  int number_;
};

}  // namespace lodbench::runner
