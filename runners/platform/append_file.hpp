// A file that one process at a time adds lines to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "runners/platform/descriptor.hpp"

namespace lodbench::runner {

/// It is made if need be, and locked for as long as this lasts. Errors throw std::runtime_error, which gives the cause.
class AppendFile {
 public:
  /// For another process that has it.
  enum class Wait : std::uint8_t { no, yes };

  AppendFile(const std::filesystem::path& path, Wait wait);

  /// All of it, or nothing if the disk is full. It then outlasts the process, and after `sync` the machine too.
  void append(std::string_view text);
  void keep_only(std::size_t bytes);
  void sync();

 private:
  Descriptor file_;
};

}  // namespace lodbench::runner
