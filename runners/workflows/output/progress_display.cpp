#include "runners/workflows/output/progress_display.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/encoding.hpp"
#include "core/support/text/words.hpp"

namespace lodbench::runner {
namespace {

constexpr double bar_interval_s = 0.1;
constexpr double line_interval_s = 15;
constexpr std::string_view erase_line = "\r\x1b[K";

std::string time_left_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::ceil(std::min(seconds, 1e9)));
  if (whole < 100) return fmt::format("{} s left", whole);
  if (whole < 6000) return fmt::format("{} min left", (whole + 30) / 60);
  return fmt::format("{:.1f} h left", seconds / 3600);
}

}  // namespace

void ProgressDisplay::begin(const std::string& stage, double total) {
  stage_ = printable(stage);
  total_ = total;
  done_ = 0;
  started_s_ = drawn_s_ = clock_s_();
  if (terminal_.interactive) {
    draw(started_s_);
  } else {
    out_ << stage_ << '\n' << std::flush;
  }
}

void ProgressDisplay::advance(double units) {
  const std::scoped_lock lock(mutex_);
  done_ += units;
  const double now_s = clock_s_();
  if (now_s - drawn_s_ >= (terminal_.interactive ? bar_interval_s : line_interval_s)) draw(now_s);
}

void ProgressDisplay::end() {
  if (terminal_.interactive) out_ << erase_line << std::flush;
}

void ProgressDisplay::draw(double now_s) {
  drawn_s_ = now_s;
  const double share = std::clamp(done_ / total_, 0.0, 1.0);
  const std::string left = share > 0 ? time_left_text((now_s - started_s_) * (1 - share) / share) : "";
  if (!terminal_.interactive) {
    out_ << fmt::format("{}: {:.0f}%, {}\n", stage_, 100 * share, left) << std::flush;
    return;
  }
  // A line that wrapped could not be erased.
  const std::size_t room = std::max<std::size_t>(terminal_.columns, 32) - 22;
  const std::string label = shortened(stage_, room * 2 / 3 - 3);
  const std::size_t width = std::min<std::size_t>(room - display_width(label), 30);
  const auto filled = static_cast<std::size_t>(share * static_cast<double>(width));
  out_ << fmt::format("{}{} [{:#<{}}{:<{}}] {:3.0f}% {}", erase_line, label, "", filled, "", width - filled,
                      100 * share, left)
       << std::flush;
}

}  // namespace lodbench::runner
