// A crowd as bytes: a header, its arrays as they lie in memory, and a checksum.
#include <algorithm>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "core/src/avoidance/crowd_state.hpp"
#include "core/support/hash.hpp"

namespace lodbench::lod {
namespace {

/// Change it with the meaning of any saved field. It reads differently in the other byte order.
constexpr std::uint32_t saved_format = 0x4c424302;

struct SavedHeader {
  std::uint32_t format = saved_format;
  std::uint32_t avoidance = 0;
  std::uint32_t vertical = 0;
  std::uint32_t step_number = 0;
  std::uint32_t agents = 0;
  std::uint32_t entries = 0;
  std::uint32_t free_indices = 0;
  std::uint32_t woken = 0;
  std::uint32_t arrivals = 0;
  /// These two say when the agents are next sorted, which shows in `locality` and in the order of arrivals.
  float sorted_span = 0;
  float wasted_steps = 0;
};

std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  return Hash().add_bytes({reinterpret_cast<const char*>(bytes.data()), bytes.size()}).value();
}

template <typename Item>
void append_items(const Item* items, std::size_t count, std::vector<std::byte>& bytes) {
  static_assert(std::is_trivially_copyable_v<Item>);
  const std::span<const std::byte> added = std::as_bytes(std::span(items, count));
  bytes.insert(bytes.end(), added.begin(), added.end());
}

class SavedReader {
 public:
  explicit SavedReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  /// Replaces `items`, unless the bytes run out.
  template <typename Item>
  void read(std::size_t count, std::vector<Item>& items) {
    has_run_out_ |= count > rest_.size() / sizeof(Item);
    if (has_run_out_ || count == 0) return;
    items.resize(count);
    std::memcpy(items.data(), rest_.data(), count * sizeof(Item));
    rest_ = rest_.subspan(count * sizeof(Item));
  }

  [[nodiscard]] bool has_read_exactly_all() const { return !has_run_out_ && rest_.empty(); }

 private:
  std::span<const std::byte> rest_;
  bool has_run_out_ = false;
};

}  // namespace

void Crowd::save(std::vector<std::byte>& bytes) const {
  State& crowd = *state_;
  const auto size_of = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
  const SavedHeader header{.avoidance = static_cast<std::uint32_t>(crowd.options.avoidance),
                           .vertical = static_cast<std::uint32_t>(crowd.vertical().kind),
                           .step_number = crowd.step_number,
                           .agents = crowd.agents.count,
                           .entries = size_of(crowd.entries),
                           .free_indices = size_of(crowd.free_indices),
                           .woken = size_of(crowd.woken),
                           .arrivals = size_of(crowd.arrivals),
                           .sorted_span = crowd.sorted_span,
                           .wasted_steps = crowd.wasted_steps};
  bytes.clear();
  append_items(&header, 1, bytes);
  crowd.agents.each_array([&](const auto& array) { append_items(array.data(), header.agents, bytes); });
  append_items(crowd.entries.data(), header.entries, bytes);
  append_items(crowd.free_indices.data(), header.free_indices, bytes);
  append_items(crowd.woken.data(), header.woken, bytes);
  append_items(crowd.arrivals.data(), header.arrivals, bytes);
  const std::uint64_t checksum = checksum_of(bytes);
  append_items(&checksum, 1, bytes);
}

bool Crowd::restore(std::span<const std::byte> bytes) {
  SavedHeader header;
  std::uint64_t checksum = 0;
  if (bytes.size() < sizeof header + sizeof checksum) return false;
  const std::span<const std::byte> content = bytes.first(bytes.size() - sizeof checksum);
  std::memcpy(&header, content.data(), sizeof header);
  std::memcpy(&checksum, &bytes[content.size()], sizeof checksum);
  if (header.format != saved_format || checksum != checksum_of(content) ||
      header.avoidance != static_cast<std::uint32_t>(state_->options.avoidance) ||
      header.vertical != static_cast<std::uint32_t>(state_->vertical().kind))
    return false;

  auto restored = std::make_unique<State>();
  SavedReader reader(content.subspan(sizeof header));
  restored->agents.count = header.agents;
  restored->agents.each_array([&](auto& array) { reader.read(header.agents, array); });
  reader.read(header.entries, restored->entries);
  reader.read(header.free_indices, restored->free_indices);
  reader.read(header.woken, restored->woken);
  reader.read(header.arrivals, restored->arrivals);
  if (!reader.has_read_exactly_all() || !restored->indices_agree()) return false;

  restored->agents.each_array(
      [&](auto& array) { array.resize(std::size_t{restored->agents.packets()} * packet_size); });
  restored->options = state_->options;
  restored->step_number = header.step_number;
  restored->sorted_span = header.sorted_span;
  restored->wasted_steps = header.wasted_steps;
  state_ = std::move(restored);
  return true;
}

}  // namespace lodbench::lod
