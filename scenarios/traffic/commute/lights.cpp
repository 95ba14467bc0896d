#include "scenarios/traffic/commute/lights.hpp"

#include <cassert>
#include <cmath>

namespace lodbench::traffic::town {

Lights::Lights(const Town& town)
    : town_(town), heads_(town.network.tracks.size()), showings_(town.network.signals.size(), {nullptr, -endless}) {
  rules_.reserve(town.network.tracks.size());
  for (const Track& track : town.network.tracks) rules_.push_back(track.rule);
  for (Index signal = 0; signal < showings_.size(); ++signal) {
    for (const Signal::Head& head : town.network.signals[signal].heads) heads_[head.path] = {signal, head.light};
  }
  begin_second(0);
}

void Lights::begin_second(std::uint32_t now_s) {
  const double clock_s = town_.begin_s + now_s;
  for (std::size_t number = 0; number < showings_.size(); ++number) {
    if (clock_s < showings_[number].until_s) continue;
    const Signal& signal = town_.network.signals[number];
    showings_[number] = signal.showing(clock_s);
    for (const Signal::Head& head : signal.heads) {
      if (!is_closed(rules_[head.path])) heads_[head.path].closed_s = now_s;
      rules_[head.path] = showings_[number].phase->rules[head.light];
    }
  }
}

double Lights::opens_s(Index path) const {
  assert(is_closed(rules_[path]));
  const Head& head = heads_[path];
  if (head.signal == absent) return endless;
  const std::vector<Signal::Phase>& phases = town_.network.signals[head.signal].phases;
  auto [phase, clock_s] = showings_[head.signal];
  for (std::size_t passed = 1; passed < phases.size(); ++passed) {
    phase = phase == &phases.back() ? phases.data() : phase + 1;
    if (!is_closed(phase->rules[head.light])) return std::ceil(clock_s - town_.begin_s);
    clock_s += phase->duration_s;
  }
  return endless;
}

}  // namespace lodbench::traffic::town
