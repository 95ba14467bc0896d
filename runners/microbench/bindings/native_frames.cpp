// The C++ side of the benchmarks of the bindings. Each language loads this library, builds the same crowd, and hands
// `race_frames` its own frame: a step of 10,000 agents, and a read of all their positions.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include "lodbench/crowd.hpp"

namespace {

using lodbench::lod::Float3;

constexpr std::size_t side = 100;
constexpr std::size_t agents = side * side;
constexpr int warmup_frames = 60;
constexpr int timed_frames = 600;

Float3 start_of(std::size_t agent) {
  const std::size_t row = agent / side;
  return {2 * static_cast<float>(agent % side), 2 * static_cast<float>(row), 0};
}

/// 7919 is a prime, so each start is one agent's goal.
Float3 goal_of(std::size_t agent) {
  return start_of((agent * 7919 + 1) % agents);
}

template <typename Frame>
double microseconds_of(const Frame& frame) {
  const auto start = std::chrono::steady_clock::now();
  frame();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

}  // namespace

// Other languages call these, so no header declares them.
extern "C" void race_scene(Float3* starts, Float3* goals);
extern "C" int race_frames(const char* language, const Float3* (*their_frame)());

/// Each array has room for 10,000. The agents have a radius of 0.3 m, horizons of 2 s and otherwise the defaults, and
/// an arrival distance of 0.5 m.
extern "C" void race_scene(Float3* starts, Float3* goals) {
  for (std::size_t i = 0; i < agents; ++i) std::tie(starts[i], goals[i]) = std::pair(start_of(i), goal_of(i));
}

/// `their_frame` steps by 1/30 s, and returns the positions. It takes turns with ours. Returns 1 if the two end apart.
extern "C" int race_frames(const char* language, const Float3* (*their_frame)()) {
  lodbench::lod::Crowd crowd;
  std::vector<lodbench::lod::AgentId> ids;
  for (std::size_t i = 0; i < agents; ++i) {
    ids.push_back(crowd.add({start_of(i)}, {.radius = 0.3F, .horizon_s = 2, .obstacle_horizon_s = 2}).value());
    crowd.set_goal(ids.back(), goal_of(i), 0.5F);
  }
  std::vector<Float3> positions(agents);
  const Float3* their_positions = nullptr;
  const auto ours = [&] {
    crowd.step(1.0F / 30);
    for (std::size_t i = 0; i < agents; ++i) positions[i] = crowd.state(ids[i]).position;
  };
  const auto theirs = [&] { their_positions = their_frame(); };

  std::vector<double> ours_us;
  std::vector<double> theirs_us;
  std::vector<double> ratios;
  for (int frame = -warmup_frames; frame < timed_frames; ++frame) {
    const double first_us = frame % 2 == 0 ? microseconds_of(ours) : microseconds_of(theirs);
    const double second_us = frame % 2 == 0 ? microseconds_of(theirs) : microseconds_of(ours);
    if (frame < 0) continue;
    ours_us.push_back(frame % 2 == 0 ? first_us : second_us);
    theirs_us.push_back(frame % 2 == 0 ? second_us : first_us);
    ratios.push_back(theirs_us.back() / ours_us.back());
  }
  const bool agree = their_positions != nullptr && std::equal(positions.begin(), positions.end(), their_positions);
  std::printf("%s: %.0f us a frame, and C++ %.0f us; %+.1f%% in the median pair; %s\n", language, median_of(theirs_us),
              median_of(ours_us), 100 * (median_of(ratios) - 1), agree ? "the same bits" : "OTHER POSITIONS");
  std::fflush(stdout);
  return agree ? 0 : 1;
}
