// Progress as a bar with the time left on a terminal, and as a few plain lines anywhere else.
#pragma once

#include <functional>
#include <mutex>
#include <ostream>

#include "runners/platform/system.hpp"
#include "runners/trials/progress.hpp"

namespace lodbench::runner {

class ProgressDisplay final : public Progress {
 public:
  ProgressDisplay(std::ostream& out, Terminal terminal, std::function<double()> clock_s = wall_clock_s)
      : out_(out), terminal_(terminal), clock_s_(std::move(clock_s)) {}

  void begin(const std::string& stage, double total) override;
  void advance(double units) override;
  void end() override;

 private:
  void draw(double now_s);

  std::ostream& out_;
  Terminal terminal_;
  std::function<double()> clock_s_;
  std::mutex mutex_;
  std::string stage_;
  double total_ = 0;
  double done_ = 0;
  double started_s_ = 0;
  double drawn_s_ = 0;
};

}  // namespace lodbench::runner
