#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/numbers.hpp"
#include "runners/report/charts/canvas.hpp"

namespace lodbench::runner {
namespace {

constexpr double padding = 0.06;
/// Differences of values then stay finite.
constexpr double largest = 1e300;

/// 1, 2 or 5 times a power of ten.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

}  // namespace

Scale::Scale(const Axis& axis, std::vector<double> values) : axis_(axis) {
  std::erase_if(values, [](double value) { return !(std::abs(value) < largest); });
  if (values.empty()) return;
  const auto [low, high] = std::ranges::minmax(values);
  is_logarithmic_ = axis.is_logarithmic && low > 1 / largest;
  const bool has_zero = axis.includes_zero && !is_logarithmic_;
  low_ = is_logarithmic_ ? std::log10(low) : std::min(low, has_zero ? 0 : low);
  high_ = is_logarithmic_ ? std::log10(high) : std::max(high, has_zero ? 0 : high);
  const double size = std::max(std::abs(low_), std::abs(high_));
  double room = padding * (high_ - low_);
  if (is_logarithmic_) room = std::max(room, (0.7 - (high_ - low_)) / 2);
  if (room <= std::max(1e-12 * size, 1 / largest)) room = size > 1 / largest ? 0.1 * size : 1;
  if (!has_zero || low_ != 0) low_ -= room;
  high_ += room;
}

double Scale::share(double value) const {
  const double share = ((is_logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_);
  return share > 0 ? std::min(share, 1.0) : 0;
}

std::string Scale::label_of(double value, double step) const {
  const int digits = value == 0 ? 1
                                : std::clamp(static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-9) -
                                                              std::floor(std::log10(step) + 1e-9)) +
                                                 1,
                                             1, 15);
  const auto number = [digits](double scaled) {
    return std::abs(scaled) >= 1e-4 && std::abs(scaled) < 1e9 ? rounded_text(scaled, digits)
                                                              : fmt::format("{:.{}g}", scaled, digits);
  };
  const auto with_prefix = [&](double unit, std::initializer_list<const char*> names) {
    const char* const* name = names.begin();
    for (; name + 1 != names.end() && std::abs(value) >= 999.999 * unit; ++name) unit *= 1000;
    return number(value / unit) + *name;
  };
  if (value == 0) return "0";
  if (axis_.format == Axis::Format::seconds) return with_prefix(1e-9, {" ns", " µs", " ms", " s"});
  if (axis_.format == Axis::Format::bytes) return with_prefix(1, {" B", " kB", " MB", " GB"});
  if (axis_.format == Axis::Format::times) return number(value) + "×";
  return std::abs(value) >= 1e3 && digits <= 3 && (is_logarithmic_ || high_ >= 1e4) ? with_prefix(1e3, {"k", "M", "G"})
                                                                                    : number(value);
}

std::vector<Scale::Tick> Scale::logarithmic_ticks() const {
  std::vector<double> factors{1};
  if (high_ - low_ < 3.2) factors = {1, 3};
  if (high_ - low_ < 2.2) factors = {1, 2, 5};
  if (high_ - low_ < 1) factors = {1, 1.5, 2, 3, 5, 7};
  std::vector<Tick> ticks;
  for (auto power = static_cast<int>(std::floor(low_)); power <= static_cast<int>(high_); ++power) {
    for (const double factor : factors) {
      const double value = factor * std::pow(10, power);
      if (std::log10(value) >= low_ && std::log10(value) <= high_)
        ticks.push_back({value, label_of(value, value / 10)});
    }
  }
  return ticks;
}

std::vector<Scale::Tick> Scale::all_ticks() const {
  if (is_logarithmic_) return logarithmic_ticks();
  const double step = std::max(round_step((high_ - low_) / 7), axis_.names.empty() ? 0.0 : 1.0);
  std::vector<Tick> ticks;
  for (int index = 0; index < 10; ++index) {
    const double value = (std::ceil(low_ / step) + index) * step;
    if (value > high_) break;
    if (axis_.names.empty()) {
      ticks.push_back({value, label_of(value, step)});
    } else if (value >= 0 && value < static_cast<double>(axis_.names.size())) {
      ticks.push_back({value, axis_.names[static_cast<std::size_t>(value)]});
    }
  }
  return ticks;
}

std::vector<Scale::Tick> Scale::ticks(double width) const {
  const std::vector<Tick> all = all_ticks();
  const auto are_too_close = [&](const Tick& one, const Tick& next) {
    const double needed =
        width == 0 ? 0.08 : ((Canvas::width_of(one.label) + Canvas::width_of(next.label)) / 2 + 8) / width;
    return share(next.value) - share(one.value) < needed;
  };
  for (std::size_t stride = 1;; ++stride) {
    std::vector<Tick> kept;
    for (std::size_t i = 0; i < all.size(); i += stride) kept.push_back(all[i]);
    if (std::ranges::adjacent_find(kept, are_too_close) == kept.end()) return kept;
  }
}

}  // namespace lodbench::runner
