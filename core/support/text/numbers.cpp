#include "core/support/text/numbers.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdint>

#include "core/support/from_chars.hpp"

namespace lodbench {

std::string exact_text(double value) {
  if (std::abs(value) <= largest_whole && value == std::floor(value))
    return fmt::to_string(static_cast<std::int64_t>(value));
  return fmt::format("{}", value);
}

std::string rounded_text(double value, int digits) {
  if (std::abs(value) >= std::pow(10, digits) - 1 && std::abs(value) < 1e12) return exact_text(std::round(value));
  return fmt::format("{:.{}g}", value == 0 ? 0 : value, digits);
}

std::string duration_text(double seconds) {
  const double size = std::abs(seconds);
  if (size >= 1 || size == 0) return rounded_text(seconds, 3) + " s";
  if (size >= 1e-3) return rounded_text(seconds * 1e3, 3) + " ms";
  if (size >= 1e-6) return rounded_text(seconds * 1e6, 3) + " µs";
  return rounded_text(seconds * 1e9, 3) + " ns";
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = number_from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

}  // namespace lodbench
