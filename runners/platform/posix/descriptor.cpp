#include "runners/platform/descriptor.hpp"

#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace lodbench::runner {

void throw_last_error() {
  throw std::runtime_error(std::generic_category().message(errno));
}

void Descriptor::reset(Native native) {
  if (native_ >= 0) close(native_);
  native_ = native;
}

void Descriptor::write_all(std::string_view content) const {
  while (!content.empty()) {
    const ssize_t written = write(native_, content.data(), content.size());
    if (written < 0 && errno != EINTR) throw_last_error();
    if (written > 0) content.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace lodbench::runner
