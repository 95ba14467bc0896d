#include "scenarios/traffic/formats/packed_file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <memory>
#include <stdexcept>
#include <system_error>

namespace lodbench::traffic {

Content read_start(const std::string& path, std::size_t wanted) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
  if (!file) {
    throw std::runtime_error(fmt::format("cannot open it ({}); check the path, which is relative to the config",
                                         std::generic_category().message(errno)));
  }
  Content content;
  std::array<char, 65536> buffer{};
  while (content.bytes.size() < wanted) {
    const int count = gzread(file.get(), buffer.data(), buffer.size());
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status != Z_OK) throw std::runtime_error("it is damaged or cut short; fetch or compress it again");
    if (count <= 0) break;
    content.bytes.append(buffer.data(), static_cast<std::size_t>(count));
  }
  content.gzipped = gzdirect(file.get()) == 0;
  return content;
}

std::string read_sumo_bytes(const std::string& path) {
  constexpr std::size_t largest_bytes = std::size_t{2} << 30U;
  Content whole = read_start(path, largest_bytes);
  if (whole.bytes.size() >= largest_bytes)
    throw std::runtime_error("it unpacks to 2 GiB or more; cut out a part with netconvert");
  return std::move(whole.bytes);
}

}  // namespace lodbench::traffic
