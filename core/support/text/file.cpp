#include "core/support/text/file.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <stdexcept>

#include "core/support/text/encoding.hpp"

namespace lodbench {

std::string read_file(const std::string& path, std::size_t largest_bytes) {
  const auto check_size = [largest_bytes](std::uintmax_t bytes) {
    if (bytes > largest_bytes) throw std::runtime_error(fmt::format("it is larger than {} MiB", largest_bytes >> 20U));
  };
  std::error_code error;
  if (std::filesystem::is_character_file(path, error)) throw std::runtime_error("it is a device");
  std::string content;
  if (const std::uintmax_t size = std::filesystem::file_size(path, error); !error) {
    check_size(size);
    content.reserve(size);
  }
#ifdef _WIN32
  constexpr const char* mode = "rb";
#else
  constexpr const char* mode = "rbe";
#endif
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), mode), close);
  std::array<char, 65536> buffer{};
  while (file != nullptr && std::ferror(file.get()) == 0) {
    if (std::feof(file.get()) != 0) return content;
    content.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file.get()));
    check_size(content.size());
  }
  throw std::runtime_error(std::generic_category().message(errno));
}

std::optional<std::string> read_text_file(const std::string& path, Problems& problems, std::size_t largest_bytes) {
  try {
    return to_utf8(read_file(path, largest_bytes));
  } catch (const std::runtime_error& error) {
    problems.add({.file = path, .message = fmt::format("cannot read it ({}); check the path", error.what())});
    return std::nullopt;
  }
}

}  // namespace lodbench
