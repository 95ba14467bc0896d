// Numbers as text, the same in every locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lodbench {

/// The largest whole number below which a double holds them all.
inline constexpr double largest_whole = 9007199254740991.0;

/// The shortest text that reads back as the same number. Whole numbers have no point and no exponent.
std::string exact_text(double value);
/// For people: `digits` significant digits, but all of the whole part.
std::string rounded_text(double value, int digits = 4);
/// Such as "1.25 ms".
std::string duration_text(double seconds);

/// All of `text` as a decimal number, which may be NaN or infinite.
std::optional<double> parse_number(std::string_view text);

}  // namespace lodbench
