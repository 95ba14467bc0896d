// FNV-1a, for telling states and files apart. It is no defence against an adversary.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace lodbench {

class Hash {
 public:
  Hash& add_bytes(std::string_view bytes) {
    for (const char byte : bytes) state_ = (state_ ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
    return *this;
  }

  template <typename... Numbers>
    requires(std::is_arithmetic_v<Numbers> && ...)
  Hash& add(Numbers... numbers) {
    (add_bytes({std::bit_cast<std::array<char, sizeof(Numbers)>>(numbers).data(), sizeof(Numbers)}), ...);
    return *this;
  }

  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0xcbf29ce484222325U;
};

}  // namespace lodbench
