#include "scenarios/common/text_file.hpp"

#include <filesystem>
#include <fstream>

#include "core/support/text/encoding.hpp"

namespace lodbench {

std::optional<std::string> read_text_file(const std::string& path, Problems& problems) {
  constexpr std::uintmax_t most_bytes = std::uintmax_t{1} << 30U;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error || size > most_bytes) {
    problems.add(
        {.file = path,
         .message = error ? "cannot read it (" + error.message() + ")" : "it is larger than the limit of 1 GiB"});
    return {};
  }
  std::string bytes(size, '\0');
  if (std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
    return to_utf8(std::move(bytes));
  problems.add({.file = path, .message = "cannot read it; check its permissions"});
  return {};
}

}  // namespace lodbench
