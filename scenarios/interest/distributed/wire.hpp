// What is in the messages. A message is a few lists of plain records, and both ends have the same byte order.
#pragma once

#include <cstring>
#include <optional>
#include <span>
#include <type_traits>

#include "scenarios/interest/distributed/transport.hpp"
#include "scenarios/interest/work.hpp"

namespace lodbench::interest {

/// A radius below 0 says that it is gone.
struct ObjectState {
  std::uint32_t object;
  lod::Ball ball;
  lod::Float3 velocity;
};

struct QuerierState {
  std::uint32_t querier;
  lod::InterestQuery query;
};

template <typename T>
void write_list(Message& message, const std::vector<T>& records) {
  static_assert(std::is_trivially_copyable_v<T>);
  const auto count = static_cast<std::uint32_t>(records.size());
  for (const std::span<const std::byte> part :
       {std::as_bytes(std::span<const std::uint32_t>(&count, 1)), std::as_bytes(std::span(records))})
    message.bytes.insert(message.bytes.end(), part.begin(), part.end());
}

template <typename... Lists>
Message message_of(Address from, Address to, const Lists&... lists) {
  Message message{from, to, {}};
  (write_list(message, lists), ...);
  return message;
}

template <typename T>
std::vector<T> list_of(const std::optional<T>& record) {
  return record ? std::vector{*record} : std::vector<T>();
}

/// Gives the lists back in the order in which they were written.
class Reader {
 public:
  explicit Reader(const Message& message) : rest_(message.bytes) {}

  [[nodiscard]] bool is_done() const { return rest_.empty(); }

  template <typename T>
  std::vector<T> list() {
    std::uint32_t count = 0;
    take(&count, sizeof(count));
    std::vector<T> records(count);
    if (count > 0) take(records.data(), count * sizeof(T));
    return records;
  }

  template <typename T>
  std::optional<T> optional() {
    const std::vector<T> records = list<T>();
    return records.empty() ? std::nullopt : std::optional(records[0]);
  }

 private:
  void take(void* to, std::size_t size) {
    std::memcpy(to, rest_.data(), size);
    rest_ = rest_.subspan(size);
  }

  std::span<const std::byte> rest_;
};

using Inbox = std::span<const Message>;
using Outbox = std::vector<Message>;

}  // namespace lodbench::interest
