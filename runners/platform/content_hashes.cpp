#include "runners/platform/content_hashes.hpp"

#include <array>
#include <fstream>

#include "core/support/hash.hpp"

namespace lodbench::runner {

std::optional<std::uint64_t> ContentHashes::of(const std::filesystem::path& path) {
  const std::scoped_lock lock(mutex_);
  try {
    return std::filesystem::is_directory(path) ? of_folder(path) : of_file(path);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

std::uint64_t ContentHashes::of_file(const std::filesystem::path& file) {
  Known now{std::filesystem::file_size(file), std::filesystem::last_write_time(file)};
  if (const auto known = known_.find(file);
      known != known_.end() && known->second.bytes == now.bytes && known->second.written == now.written)
    return known->second.hash;
  Hash hash;
  std::ifstream stream(file, std::ios::binary);
  std::array<char, 65536> buffer{};
  while (stream.read(buffer.data(), buffer.size()).gcount() > 0)
    hash.add_bytes({buffer.data(), static_cast<std::size_t>(stream.gcount())});
  if (!stream.eof()) throw std::runtime_error("it cannot be read");
  now.hash = hash.value();
  return (known_[file] = now).hash;
}

std::uint64_t ContentHashes::of_folder(const std::filesystem::path& folder) {
  std::map<std::string, std::uint64_t> by_name;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(
           folder, std::filesystem::directory_options::follow_directory_symlink)) {
    if (!entry.is_directory()) by_name[entry.path().lexically_relative(folder).generic_string()] = of_file(entry);
  }
  Hash hash;
  for (const auto& [name, content] : by_name) hash.add(name.size()).add_bytes(name).add(content);
  return hash.value();
}

}  // namespace lodbench::runner
