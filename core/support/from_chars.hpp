// std::from_chars for floating-point numbers, also where the standard library has none: libc++ before version 20.
#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>

namespace lodbench {
namespace own_from_chars {

/// Takes `word`, which is in lower case, off the start of `text` if it is there in any case.
inline bool take_word(std::string_view& text, std::string_view word) {
  const auto same = [](char found, char wanted) { return (found | 0x20) == wanted; };
  if (!std::ranges::equal(text.substr(0, word.size()), word, same)) return false;
  text.remove_prefix(word.size());
  return true;
}

inline std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

/// Takes an exponent such as "e-3", if `text` starts with a whole one.
inline std::int64_t take_exponent(std::string_view& text) {
  std::string_view rest = text;
  if (!take_word(rest, "e")) return 0;
  const bool is_negative = rest.starts_with('-');
  if (is_negative || rest.starts_with('+')) rest.remove_prefix(1);
  const std::string_view digits = take_digits(rest);
  std::int64_t size = 0;
  for (const char digit : digits) size = std::min(10 * size + (digit - '0'), std::int64_t{1} << 40U);
  if (!digits.empty()) text = rest;
  return is_negative ? -size : size;
}

template <typename Real>
std::from_chars_result read(const char* first, const char* last, Real& value) {
  std::string_view text(first, static_cast<std::size_t>(last - first));
  const Real sign = text.starts_with('-') ? -1 : 1;
  if (sign < 0) text.remove_prefix(1);
  if (take_word(text, "infinity") || take_word(text, "inf")) {
    value = sign * std::numeric_limits<Real>::infinity();
    return {last - text.size(), {}};
  }
  if (take_word(text, "nan")) {
    value = std::numeric_limits<Real>::quiet_NaN();
    return {last - text.size(), {}};
  }
  std::string digits(take_digits(text));
  const std::size_t whole_digits = digits.size();
  if (text.starts_with('.')) digits += take_digits(text = text.substr(1));
  if (digits.empty()) return {first, std::errc::invalid_argument};

  // Without a decimal point, the C library reads a number the same in every locale.
  const std::int64_t exponent = take_exponent(text) - static_cast<std::int64_t>(digits.size() - whole_digits);
  const std::string plain = digits + 'e' + std::to_string(exponent);
  const auto size = static_cast<Real>(std::is_same_v<Real, float> ? std::strtof(plain.c_str(), nullptr)
                                                                  : std::strtod(plain.c_str(), nullptr));
  if (std::isinf(size) || (size == 0 && digits.find_first_not_of('0') != std::string::npos))
    return {last - text.size(), std::errc::result_out_of_range};
  value = sign * size;
  return {last - text.size(), {}};
}

}  // namespace own_from_chars

/// Reads a whole number, a float or a double as std::from_chars does: the nearest value, in every locale.
template <typename Number>
std::from_chars_result number_from_chars(const char* first, const char* last, Number& value) {
#if defined(_LIBCPP_VERSION) && (_LIBCPP_VERSION < 200000 || defined(__APPLE__))
  if constexpr (std::is_floating_point_v<Number>)
    return own_from_chars::read(first, last, value);
  else
#endif
    return std::from_chars(first, last, value);
}

}  // namespace lodbench
