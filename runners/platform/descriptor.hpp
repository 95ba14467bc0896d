// An open file or other object of the system, which closes itself.
#pragma once

#include <string_view>

namespace lodbench::runner {

/// Throws std::runtime_error with the system's words for why this thread's last call to it failed.
[[noreturn]] void throw_last_error();

class Descriptor {
 public:
#ifdef _WIN32
  /// A HANDLE.
  using Native = void*;
  static constexpr Native none = nullptr;
#else
  using Native = int;
  static constexpr Native none = -1;
#endif

  /// It takes what the system's call has returned, which may be its sign of failure.
  explicit Descriptor(Native native = none) { reset(native); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  [[nodiscard]] bool is_open() const { return native_ != none; }
  [[nodiscard]] Native get() const { return native_; }

  void reset(Native native = none);
  /// Throws std::runtime_error if not all can be written.
  void write_all(std::string_view content) const;

 private:
  Native native_ = none;
};

}  // namespace lodbench::runner
